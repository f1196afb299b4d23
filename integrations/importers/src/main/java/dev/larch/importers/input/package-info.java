/**
 * Goes through the files of one import, twice: first to check them and to learn how their dates are ordered, so that a
 * bad file stores nothing, and then to hand over their memories. A refusal's advice is found by further passes.
 */
@NullMarked
package dev.larch.importers.input;

import org.jspecify.annotations.NullMarked;
