/**
 * Stand-ins for models, shared by the tests of several modules. They sit behind real HTTP and the real extension
 * points, so that everything but the model itself is tested as users run it. This is not part of Larch's API.
 */
@NullMarked
package dev.larch.testing;

import org.jspecify.annotations.NullMarked;
