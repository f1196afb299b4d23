/**
 * What the two trees share. Nothing here or below knows of text, files or threads.
 *
 * <p>A tree's shape is a pure function of the operations applied to it, on every JVM and kernel, so replaying a
 * journal or following it on another replica gives the same tree. Any number of threads may read a tree at once; a
 * change runs alone.
 */
@NullMarked
package dev.larch.internal.tree;

import org.jspecify.annotations.NullMarked;
