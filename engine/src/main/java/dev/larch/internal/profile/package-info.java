/**
 * A space's profile, put together when it is read from a bounded number of statements and a model's facts. No entry is
 * stored as such, so none can outlive its source or stay behind a change.
 */
@NullMarked
package dev.larch.internal.profile;

import org.jspecify.annotations.NullMarked;
