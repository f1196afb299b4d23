/**
 * Larch for Spring AI. Start at {@link dev.larch.spring.LarchMemoryAdvisor}.
 *
 * <p>The framework's chat memory knows neither the user nor the question, so it cannot recall. The advisor knows both,
 * and so does the whole job. Nothing in this package needs Spring Boot.
 */
@NullMarked
package dev.larch.spring;

import org.jspecify.annotations.NullMarked;
