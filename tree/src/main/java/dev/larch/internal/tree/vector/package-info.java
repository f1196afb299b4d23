/**
 * Arithmetic on vectors and on their byte codes.
 *
 * <p>A tree decides everything by integer products of codes. Integer addition gives the same result in any order, so
 * the vectorized and the scalar kernel agree to the bit and a tree has one shape on every machine.
 */
@NullMarked
package dev.larch.internal.tree.vector;

import org.jspecify.annotations.NullMarked;
