package byline.cli;

import byline.cli.console.UsageException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Options that come from the environment and the configuration file. A flag beats a variable, which beats the file. */
final class Settings {
    private static final String VARIABLE_PREFIX = "BYLINE_";
    private static final String KEY_PREFIX = "byline.";

    /** Kubernetes sets these in every pod for each service whose name starts with "byline". */
    private static final Pattern SERVICE_LINK = Pattern.compile(
            "\\w+_(SERVICE_(HOST|PORT\\w*)=.*|PORT_\\d+_(TCP|UDP|SCTP)\\w*=.*|PORT=(tcp|udp|sctp)://.*)");

    /** {@code spelling} writes an option's name the way that this setting's source does. */
    private record Setting(String value, String origin, UnaryOperator<String> spelling) {}

    private final List<String> flags;
    private final Map<String, Setting> byOption = new TreeMap<>();
    private final Map<String, String> clientProperties = new HashMap<>();

    Settings(List<String> flags, Map<String, String> environment) {
        this.flags = flags;
        flagValue(Subcommand.CONFIG)
                .or(() -> Optional.ofNullable(environment.get(variableOf(Subcommand.CONFIG))))
                .filter(file -> !file.isEmpty())
                .ifPresent(file -> addFile(Path.of(file)));
        environment.forEach(this::addVariable);
    }

    /** The file's Kafka, Streams and registry properties. */
    Map<String, String> clientProperties() {
        return clientProperties;
    }

    /** Known before parsing, because it must be settled before any class asks for a logger. */
    boolean verbose() {
        Setting setting = byOption.get(Subcommand.VERBOSE);
        return flags.contains("-v")
                || flags.contains(Subcommand.VERBOSE)
                || (setting != null && asBoolean(setting.value()).equals("true"));
    }

    /** The flags, preceded by the settings that they do not override. Other commands' settings are left out. */
    List<String> arguments(CommandSpec command, Supplier<CommandLine> allCommands) {
        List<String> arguments = new ArrayList<>();
        Map<String, Setting> foreign = new TreeMap<>();
        byOption.forEach((name, setting) -> {
            OptionSpec option = command.optionsMap().get(name);
            if (option == null) {
                foreign.put(name, setting);
            } else if (!isFlagged(option)) {
                arguments.add(
                        name + "=" + (option.typeInfo().isBoolean() ? asBoolean(setting.value()) : setting.value()));
            }
        });
        if (!foreign.isEmpty()) {
            refuseUnknown(foreign, allCommands.get());
        }
        arguments.addAll(flags);
        return arguments;
    }

    /** Where an option's value came from, if not from a flag. */
    Optional<String> origin(OptionSpec option) {
        return Optional.ofNullable(byOption.get(option.longestName()))
                .filter(setting -> !isFlagged(option))
                .map(Setting::origin);
    }

    private static void refuseUnknown(Map<String, Setting> settings, CommandLine allCommands) {
        Set<String> known = new TreeSet<>();
        for (CommandLine command : allCommands.getSubcommands().values()) {
            known.addAll(command.getCommandSpec().optionsMap().keySet());
        }
        settings.forEach((name, setting) -> {
            if (!known.contains(name)) {
                List<String> spelt = known.stream()
                        .filter(option -> option.startsWith("--"))
                        .map(setting.spelling())
                        .toList();
                throw new UsageException("unknown setting " + setting.origin()
                        + Spelling.suggest(setting.spelling().apply(name), spelt, ""));
            }
        });
    }

    private boolean isFlagged(OptionSpec option) {
        for (String name : option.names()) {
            String opposite = name.startsWith("--no-") ? "--" + name.substring(5) : "--no" + name.substring(1);
            if (flagValue(name).isPresent() || (option.negatable() && flags.contains(opposite))) {
                return true;
            }
        }
        return false;
    }

    /** What follows the flag, which is empty text at the end of the line. */
    private Optional<String> flagValue(String name) {
        for (int i = 0; i < flags.size() && !flags.get(i).equals("--"); i++) {
            if (flags.get(i).equals(name)) {
                return Optional.of(i + 1 < flags.size() ? flags.get(i + 1) : "");
            } else if (flags.get(i).startsWith(name + "=")) {
                return Optional.of(flags.get(i).substring(name.length() + 1));
            }
        }
        return Optional.empty();
    }

    private void addVariable(String name, String value) {
        if (name.startsWith(VARIABLE_PREFIX)
                && !value.isEmpty()
                && !SERVICE_LINK.matcher(name + "=" + value).matches()) {
            byOption.put(
                    optionOf(name.substring(VARIABLE_PREFIX.length())), new Setting(value, name, Settings::variableOf));
        }
    }

    private void addFile(Path file) {
        Properties properties = read(file);
        for (String key : properties.stringPropertyNames()) {
            String value = properties.getProperty(key);
            if (key.toLowerCase(Locale.ROOT).replace('_', '.').startsWith(KEY_PREFIX)) {
                byOption.put(
                        optionOf(key.substring(KEY_PREFIX.length())),
                        new Setting(value.strip(), key + " in " + file, option -> KEY_PREFIX + option.substring(2)));
            } else if (isClientProperty(key, value)) {
                clientProperties.put(key, value.strip());
            } else {
                // The key is not quoted, because it may be a piece of a secret that was broken across lines.
                throw new UsageException(file + " has a line that is no setting; Byline's own start with 'byline.', as"
                        + " in byline.window=5s, and a line that goes on must end with a backslash");
            }
        }
    }

    /** A token on a line of its own has dots too, and Kafka's clients would log it as an unused key. */
    private static boolean isClientProperty(String key, String value) {
        boolean strayLine = value.replace("=", "").isBlank() && !key.matches("[a-z._]+");
        return (key.contains(".") && !strayLine) || key.equals("acks") || key.equals("retries");
    }

    private static Properties read(Path file) {
        try {
            String text = Files.readString(file);
            Properties properties = new Properties();
            properties.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
            return properties;
        } catch (CharacterCodingException _) {
            throw new UsageException("the configuration file " + file + " is not UTF-8 text");
        } catch (IOException | IllegalArgumentException e) {
            String reason = Failures.describe(e).replace(file + ": ", "");
            throw new UsageException("cannot read the configuration file " + file + ": " + reason);
        }
    }

    private static String asBoolean(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> "true";
            case "false", "no", "off", "0" -> "false";
            default -> value;
        };
    }

    private static String optionOf(String name) {
        return "--" + name.toLowerCase(Locale.ROOT).replace('_', '-').replace('.', '-');
    }

    private static String variableOf(String option) {
        return VARIABLE_PREFIX + option.substring(2).toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
