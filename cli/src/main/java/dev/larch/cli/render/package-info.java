/**
 * The API's values as people read them: lines for a terminal, diagrams and tables. Stored text is escaped for whichever
 * of them it lands in.
 */
@NullMarked
package dev.larch.cli.render;

import org.jspecify.annotations.NullMarked;
