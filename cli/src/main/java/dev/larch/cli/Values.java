package dev.larch.cli;

import dev.larch.cli.shell.Durations;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.time.DateReader;
import dev.larch.server.remote.ProfileJson;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** How options' values are written: constants as in JSON, times as in files, and durations such as 30d. */
final class Values {
    private Values() {}

    static void register(CommandLine parser) {
        convert(parser, Instant.class, DateReader::parse);
        convert(parser, Duration.class, Durations::parse);
        convert(parser, ZoneId.class, ProfileJson::zone);
        convert(parser, Charset.class, Values::charset);
        for (CommandLine command : parser.getSubcommands().values()) {
            CommandSpec spec = command.getCommandSpec();
            for (OptionSpec option : List.copyOf(spec.options())) {
                Class<?> type = option.auxiliaryTypes()[0];
                // The others are added again too, which keeps the order of the help.
                if (!option.inherited()) {
                    spec.remove(option);
                    spec.addOption(type.isEnum() ? withNames(option, type) : option);
                }
            }
        }
    }

    /** Picocli would offer and expect FLAT_HYBRID. */
    private static OptionSpec withNames(OptionSpec option, Class<?> type) {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(EnumNames.of((Enum<?>) constant), constant);
        }
        CommandLine.ITypeConverter<Object> converter = name -> {
            Object constant = constants.get(name.toLowerCase(Locale.ROOT).replace('_', '-'));
            if (constant == null) {
                throw new TypeConversionException(
                        "\"" + name + "\" is not one of " + String.join(", ", constants.keySet()));
            }
            return constant;
        };
        return option.toBuilder()
                .converters(converter)
                .completionCandidates(constants.keySet())
                .build();
    }

    private static <T> void convert(CommandLine parser, Class<T> type, Function<String, T> read) {
        parser.registerConverter(type, text -> {
            try {
                return read.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        });
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("\"" + name + "\" is not an encoding such as windows-1251 or GBK", e);
        }
    }
}
