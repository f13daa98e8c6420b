#include "command/editor_local.h"
#include "core/log.h"

typedef struct LogPage {
    TarnJsonWriter *writer;
    TarnSeverity least;
    int64_t room;
    uint64_t last;
    bool more;
} LogPage;

void tarn_log_write_entry(TarnJsonWriter *writer, const char *key, const TarnLogEntry *entry) {
    tarn_json_begin_object(writer, key);
    tarn_json_write_integer(writer, "seq", (int64_t)entry->sequence);
    tarn_json_write_string(writer, "severity", tarn_severity_names[entry->severity]);
    tarn_json_write_string(writer, "message", entry->message);
    if (!tarn_id_is_null(entry->subject.entity)) {
        tarn_json_write_id(writer, "entity", entry->subject.entity);
    }
    if (entry->subject.file) {
        tarn_json_write_string(writer, "file", entry->subject.file);
    }
    if (entry->subject.line > 0) {
        tarn_json_write_integer(writer, "line", entry->subject.line);
    }
    tarn_json_end_object(writer);
}

static void write_entry(const TarnLogEntry *entry, void *context) {
    LogPage *page = context;
    if (entry->severity < page->least) {
        return;
    }
    if (page->room == 0) {
        page->more = true;
        return;
    }
    page->room--;
    page->last = entry->sequence;
    tarn_log_write_entry(page->writer, NULL, entry);
}

static bool read_log(TarnCall *call) {
    uint64_t cursor = 0;
    if (!tarn_call_cursor(call, &cursor)) {
        return false;
    }
    uint64_t since = (uint64_t)tarn_call_integer(call, "since", 0);
    LogPage page = {.writer = call->result,
                    .least = (TarnSeverity)tarn_call_option(call, "severity", TARN_LOG_DEBUG),
                    .room = tarn_call_integer(call, "limit", INT64_MAX)};
    tarn_json_begin_array(call->result, "entries");
    tarn_log_read(cursor > since ? cursor : since, write_entry, &page);
    tarn_json_end_array(call->result);
    tarn_call_write_next(call, page.more, page.last);
    return true;
}

TARN_COMMAND(
    read_log, .name = "log.read", .title = "Read Log", .flags = TARN_COMMAND_READ_ONLY,
    .help = "The newest 10,000 entries of the log, oldest first. Result: entries, each {seq, severity, message}.",
    .parameters = {
        TARN_PARAMETER("severity", STRING, "Only this severity and those above it.", .options = tarn_severity_names),
        TARN_PARAMETER("since", INTEGER, "Only entries after this seq.", .max = INFINITY), TARN_PAGING_PARAMETERS});
