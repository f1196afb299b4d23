package dev.larch.importers.file;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How products lay out an export, whose other files are about the account and not what was said. */
final class ExportLayout {
    private static final String UUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final String THREAD = "(?:inbox|archived_threads|filtered_threads|message_requests|e2ee_cutover)"
            + "/[^/]++/message_\\d++\\.json";
    private static final String CHANNEL_FILE = "c?\\d++/messages\\.(?:json|csv)";
    private static final String CHANNEL = "[Mm]essages/" + CHANNEL_FILE;

    /** No export lies deeper, and every folder above a file is tried as its root. */
    private static final int MAX_DEPTH = 16;

    private static final List<ExportLayout> COMPANIONS = List.of(
            new ExportLayout(
                    "beside an export's conversations.json",
                    "conversations(?:-\\d++)?\\.json",
                    "(?!conversations(?:-\\d++)?\\.json$)[^/]++"),
            new ExportLayout(
                    "about a Slack workspace, and not its messages",
                    "channels\\.json|dms\\.json",
                    "(?:channels|groups|dms|mpims|integration_logs|canvases|content_flags|file_conversations|lists"
                            + "|huddle_transcripts)\\.json|[^/]++/canvas_in_the_conversation\\.json"),
            new ExportLayout(
                    "a part of a Facebook or Instagram export that is not a thread",
                    "(?:your_\\w{1,30}/)?messages/" + THREAD,
                    "(?!.{0,300}" + THREAD + ")[^/]++/.*+"),
            new ExportLayout(
                    "a part of a Discord export that is not a channel's messages",
                    CHANNEL,
                    "(?!" + CHANNEL + ")(?:README\\.txt|[^/]++/.*+)"),
            new ExportLayout(
                    "a part of a Discord export that is not a channel's messages",
                    CHANNEL_FILE,
                    "index\\.json|c?\\d++/channel\\.json"),
            new ExportLayout(
                    "attached to a Telegram message", "result\\.json", "(?:chats/chat_\\d++/)?(?:files|stickers)/.*+"),
            new ExportLayout(
                    "a working file of Claude Code",
                    UUID + "\\.jsonl",
                    UUID + "/(?:subagents|tool-results|workflows)/.*+|sessions-index\\.json"));

    /** Places where an export has files of any shape, and where a user may keep a file that is meant to be read. */
    private static final List<ExportLayout> EXTRAS = List.of(
            new ExportLayout(
                    "in a folder beside an export's conversations.json",
                    "conversations(?:-\\d++)?\\.json",
                    "[^/]++/.*+"),
            new ExportLayout(
                    "beside an export's conversations", "conversations-\\d++\\.zip", "(?!conversations-)[^/]++"),
            new ExportLayout(
                    "beside a WhatsApp chat",
                    "_chat\\.txt|[^/]{0,60}WhatsApp[^/]{0,200}\\.txt",
                    "(?!_chat\\.txt|[^/]{0,60}WhatsApp)[^/]++"),
            new ExportLayout("beside Meta's threads", THREAD, "(?!" + THREAD + ").*+"),
            new ExportLayout("attached to a thread of Meta's", "message_\\d++\\.json", "files/.*+"),
            // Discord names the folders in its user's language.
            new ExportLayout(
                    "beside Discord's messages",
                    "[^/]++/" + CHANNEL_FILE,
                    "(?![^/]++/" + CHANNEL_FILE + ")[^/]++/.*+"));

    private final String reason;
    private final Pattern sign;
    private final Pattern companion;

    /** Both patterns are for a path from the export's root. */
    private ExportLayout(String reason, String sign, String companion) {
        this.reason = reason;
        this.sign = Pattern.compile("\\A(?:" + sign + ")\\z");
        this.companion = Pattern.compile("\\A(?:" + companion + ")\\z");
    }

    /** The paths that only accompany an export, each with the reason to pass it over. */
    static Map<String, String> companions(List<String> paths) {
        return find(COMPANIONS, paths);
    }

    /** The paths that may only accompany an export, each with where it lies. They are passed over if no reader knows them. */
    static Map<String, String> extras(List<String> paths) {
        return find(EXTRAS, paths);
    }

    private static Map<String, String> find(List<ExportLayout> layouts, List<String> paths) {
        Map<String, String> reasons = new HashMap<>();
        for (ExportLayout layout : layouts) {
            Set<String> roots =
                    paths.stream().flatMap(path -> roots(path, layout.sign)).collect(Collectors.toSet());
            paths.stream()
                    .filter(path ->
                            !roots.isEmpty() && roots(path, layout.companion).anyMatch(roots::contains))
                    .forEach(path -> reasons.putIfAbsent(path, layout.reason));
        }
        return reasons;
    }

    /** The folders above a file from which its path fits a pattern. */
    private static Stream<String> roots(String path, Pattern pattern) {
        return IntStream.range(0, path.length())
                .filter(start -> start == 0 || path.charAt(start - 1) == '/')
                .limit(MAX_DEPTH)
                .filter(start -> pattern.matcher(path.substring(start)).matches())
                .mapToObj(start -> path.substring(0, start));
    }
}
