/** Tests of a memory whose answers are right or wrong, and need no baseline's interval: Minerva's and HoH's. */
@NullMarked
package dev.larch.bench.tasks;

import org.jspecify.annotations.NullMarked;
