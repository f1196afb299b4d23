/**
 * Spring Boot's auto-configuration of Larch. It is used through the {@code larch.*} properties and through beans, so
 * only the class that an application may want to exclude is public.
 */
@NullMarked
package dev.larch.spring.autoconfigure;

import org.jspecify.annotations.NullMarked;
