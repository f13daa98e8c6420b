// The manual for clients that do not show a model MCP's resources.
#include "command/command.h"
#include "remote/manual.h"

#include <string.h>

static bool read_manual(TarnCall *call) {
    const char *wanted = tarn_call_string(call, "page", NULL);
    TarnSuggestion suggestion = {.typed = wanted ? wanted : ""};
    TarnBuffer contents = {0};
    for (const TarnEmbeddedFile *page = tarn_manual_pages; page->path; page++) {
        const char *text = (const char *)page->bytes;
        if (tarn_text_equal(page->path, wanted)) {
            tarn_buffer_free(&contents);
            tarn_json_write_string(call->result, "text", text);
            return true;
        }
        tarn_suggestion_offer(&suggestion, page->path);
        text += strspn(text, "# ");
        tarn_buffer_format(&contents, "%s: %.*s\n", page->path, (int)strcspn(text, "\n"), text);
    }
    tarn_json_write_string(call->result, "text", tarn_buffer_text(&contents));
    tarn_buffer_free(&contents);
    return !wanted || tarn_call_reject(call, "there is no page \"%.100s\"%s", wanted, suggestion.hint);
}

TARN_COMMAND(read_manual, .name = "manual.read", .title = "Read Manual", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: text, of a page of Tarn's manual, or with no page the list of pages.",
             .parameters = {TARN_PARAMETER("page", STRING, "Such as scripting.md.")});
