package dev.larch.cli;

import dev.larch.cli.command.AddCommand;
import dev.larch.cli.command.BackupCommand;
import dev.larch.cli.command.CheckCommand;
import dev.larch.cli.command.CompactCommand;
import dev.larch.cli.command.CompletionCommand;
import dev.larch.cli.command.ConflictsCommand;
import dev.larch.cli.command.CorrectCommand;
import dev.larch.cli.command.DemoCommand;
import dev.larch.cli.command.ExpandCommand;
import dev.larch.cli.command.ExportCommand;
import dev.larch.cli.command.FeedbackCommand;
import dev.larch.cli.command.ForgetCommand;
import dev.larch.cli.command.GetCommand;
import dev.larch.cli.command.HelpCommand;
import dev.larch.cli.command.ImportCommand;
import dev.larch.cli.command.LinkCommand;
import dev.larch.cli.command.ListCommand;
import dev.larch.cli.command.McpCommand;
import dev.larch.cli.command.ProfileCommand;
import dev.larch.cli.command.RecallCommand;
import dev.larch.cli.command.ReembedCommand;
import dev.larch.cli.command.RepairCommand;
import dev.larch.cli.command.RestoreCommand;
import dev.larch.cli.command.ServeCommand;
import dev.larch.cli.command.SettleCommand;
import dev.larch.cli.command.SpacesCommand;
import dev.larch.cli.command.StatsCommand;
import dev.larch.cli.command.TokenCommand;
import dev.larch.cli.command.TreeCommand;
import dev.larch.cli.command.WorkingMemoryCommand;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The commands by name, in the order of the help. */
final class Commands {
    static final Set<String> ABOUT_THE_OTHERS = Set.of("help", "completion");

    private Commands() {}

    static Map<String, Class<?>> all() {
        Map<String, Class<?>> all = new LinkedHashMap<>();
        all.put("demo", DemoCommand.class);
        all.put("add", AddCommand.class);
        all.put("import", ImportCommand.class);
        all.put("recall", RecallCommand.class);
        all.put("working-memory", WorkingMemoryCommand.class);
        all.put("profile", ProfileCommand.class);
        all.put("forget", ForgetCommand.class);

        all.put("get", GetCommand.class);
        all.put("list", ListCommand.class);
        all.put("tree", TreeCommand.class);
        all.put("expand", ExpandCommand.class);
        all.put("export", ExportCommand.class);

        all.put("restore", RestoreCommand.class);
        all.put("conflicts", ConflictsCommand.class);
        all.put("settle", SettleCommand.class);
        all.put("link", LinkCommand.class);
        all.put("feedback", FeedbackCommand.class);
        all.put("correct", CorrectCommand.class);

        all.put("stats", StatsCommand.class);
        all.put("spaces", SpacesCommand.class);
        all.put("check", CheckCommand.class);
        all.put("repair", RepairCommand.class);
        all.put("compact", CompactCommand.class);
        all.put("backup", BackupCommand.class);
        all.put("reembed", ReembedCommand.class);

        all.put("serve", ServeCommand.class);
        all.put("mcp", McpCommand.class);
        all.put("token", TokenCommand.class);

        all.put("help", HelpCommand.class);
        all.put("completion", CompletionCommand.class);
        return all;
    }
}
