/**
 * The JSON form of the API's values, shared by the commands, the HTTP API and MCP so that all three give one name to
 * each idea. Absent fields are left out.
 */
@NullMarked
package dev.larch.importers.json;

import org.jspecify.annotations.NullMarked;
