package dev.larch.spring;

import dev.larch.adapters.TypedMetadata;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.Filter.Group;
import org.springframework.ai.vectorstore.filter.Filter.Operand;

/**
 * Turns a filter expression into a test of metadata, so that a malformed one fails before anything is read or deleted.
 *
 * <p>A value that is missing or of another type is neither equal, less nor greater. The framework's in-memory store
 * counts a missing one as less, by which {@code year < 2020} would delete every document without a year.
 */
final class Expressions {
    private Expressions() {}

    static Predicate<Map<String, @Nullable Object>> compile(@Nullable Operand operand) {
        if (operand instanceof Group group) {
            return compile(group.content());
        }
        if (!(operand instanceof Expression expression)) {
            throw malformed("a comparison on each side of AND, OR and NOT");
        }
        return switch (expression.type()) {
            case AND -> compile(expression.left()).and(compile(expression.right()));
            case OR -> compile(expression.left()).or(compile(expression.right()));
            case NOT -> compile(expression.left()).negate();
            case EQ -> comparing(expression, order -> order == 0);
            case NE -> comparing(expression, order -> order == 0).negate();
            case GT -> comparing(expression, order -> order > 0);
            case GTE -> comparing(expression, order -> order >= 0);
            case LT -> comparing(expression, order -> order < 0);
            case LTE -> comparing(expression, order -> order <= 0);
            case IN -> among(expression);
            case NIN -> among(expression).negate();
            case ISNULL -> any(expression, value -> true).negate();
            case ISNOTNULL -> any(expression, value -> true);
        };
    }

    private static Predicate<Map<String, @Nullable Object>> comparing(Expression expression, IntPredicate wanted) {
        Object given = value(expression);
        return any(expression, value -> compare(value, given).stream().anyMatch(wanted));
    }

    private static Predicate<Map<String, @Nullable Object>> among(Expression expression) {
        Object given = value(expression);
        Collection<?> choices = given instanceof Collection<?> many ? many : List.of(given);
        return any(
                expression,
                value -> choices.stream()
                        .anyMatch(choice -> compare(value, choice).orElse(1) == 0));
    }

    /** A list in the metadata passes if one of its items does. */
    private static Predicate<Map<String, @Nullable Object>> any(Expression expression, Predicate<Object> test) {
        if (!(expression.left() instanceof Filter.Key key)) {
            throw malformed("a key on the left of " + expression.type());
        }
        // The parser leaves the quotation marks on a quoted key.
        String name = key.key().replaceFirst("(?s)^([\"'])(.*)\\1$", "$2");
        return metadata -> {
            Object value = metadata.get(name);
            Stream<?> values = value instanceof List<?> items ? items.stream() : Stream.ofNullable(value);
            return values.anyMatch(item -> item != null && test.test(item));
        };
    }

    private static Object value(Expression expression) {
        if (expression.right() instanceof Filter.Value value && value.value() != null) {
            return value.value();
        }
        throw malformed("a value on the right of " + expression.type());
    }

    private static OptionalInt compare(Object stored, Object given) {
        Object json = TypedMetadata.toJson(given);
        if (stored instanceof Number && json instanceof Number number) {
            return Double.isFinite(number.doubleValue())
                    ? OptionalInt.of(new BigDecimal(stored.toString()).compareTo(new BigDecimal(json.toString())))
                    : OptionalInt.of(Double.compare(0, number.doubleValue()));
        }
        if (stored instanceof String text && json instanceof String other) {
            return given instanceof Date || given instanceof Instant
                    ? compareTimes(text, other)
                    : OptionalInt.of(text.compareTo(other));
        }
        return stored.equals(json) ? OptionalInt.of(0) : OptionalInt.empty();
    }

    /** As text, a time with a fraction of a second sorts before the whole second. */
    private static OptionalInt compareTimes(String stored, String given) {
        try {
            return OptionalInt.of(Instant.parse(stored).compareTo(Instant.parse(given)));
        } catch (DateTimeParseException noTime) {
            return OptionalInt.empty();
        }
    }

    private static IllegalArgumentException malformed(String expected) {
        return new IllegalArgumentException("The filter expression is malformed; expected " + expected + ".");
    }
}
