/**
 * Tests what {@code docs/guarantees.md} promises, as a user would: through the public API, on real files, with real
 * processes.
 *
 * <p>Classes named {@code Check} are too slow for every build, or need a disk of their own; {@code .ci/durability} runs
 * them.
 */
package dev.larch.durability;
