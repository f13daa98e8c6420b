// The slow path, for text that is not strict JSON: forgive what people commonly write, and explain the rest.
#include "core/json_syntax.h"

#include <stdlib.h>
#include <string.h>

static bool is_space(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static char *comment_end(char *start, const char *end) {
    if (start[1] == '/') {
        return start + strcspn(start, "\r\n");
    }
    char *close = start[1] == '*' && start + 2 < end ? strstr(start + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

bool tarn_json_blank_extras(TarnBuffer *text) {
    bool changed = false;
    char *comma = NULL;
    char previous = '\0';
    const char *end = text->data + text->size;
    for (char *at = text->data; at < end; at++) {
        if (*at == '/') {
            char *after = comment_end(at, end);
            if (!after) {
                break;
            }
            for (; at < after; at++) {
                *at = *at == '\n' ? '\n' : ' ';
            }
            at--;
            changed = true;
            continue;
        }
        if (is_space(*at)) {
            continue;
        }
        if ((*at == ']' || *at == '}') && comma) {
            *comma = ' ';
            changed = true;
        }
        comma = *at == ',' && previous != '[' && previous != '{' && previous != ',' ? at : NULL;
        previous = *at;
        if (*at == '"') {
            for (at++; at < end && *at != '"'; at++) {
                at += *at == '\\' && at + 1 < end;
            }
        }
    }
    return changed;
}

typedef struct Scanner {
    const char *at;
    const char *end;
    const char *fault;
} Scanner;

static bool fault(Scanner *scanner, const char *cause) {
    scanner->fault = cause;
    return false;
}

static char peek(Scanner *scanner) {
    while (scanner->at < scanner->end && is_space(*scanner->at)) {
        scanner->at++;
    }
    return *scanner->at;
}

// -1 unless the text is \u and four hexadecimal digits.
static long escaped_unit(const char *text) {
    char digits[5] = {0};
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return -1;
    }
    memcpy(digits, text + 2, 4);
    return strtol(digits, NULL, 16);
}

static bool scan_escape(Scanner *scanner) {
    if (scanner->at[1] && strchr("\"\\/bfnrt", scanner->at[1])) {
        scanner->at += 2;
        return true;
    }
    long unit = escaped_unit(scanner->at);
    if (unit < 0) {
        return fault(scanner, "this is not an escape; write a backslash as \\\\, or use / in paths");
    }
    bool is_first_half = (unit & 0xfc00) == 0xd800;
    if ((unit & 0xfc00) == 0xdc00 || (is_first_half && (escaped_unit(scanner->at + 6) & 0xfc00) != 0xdc00)) {
        return fault(scanner, "this escape is half of a surrogate pair");
    }
    scanner->at += is_first_half ? 12 : 6;
    return true;
}

static bool scan_string(Scanner *scanner) {
    const char *start = scanner->at++;
    while (*scanner->at != '"') {
        if (scanner->at >= scanner->end || *scanner->at == '\n' || *scanner->at == '\r') {
            scanner->at = start;
            return fault(scanner, "this string has no closing quote");
        }
        if ((uint8_t)*scanner->at < ' ') {
            return fault(scanner, "a string cannot hold a control character; write a tab as \\t");
        }
        if (*scanner->at != '\\') {
            scanner->at++;
        } else if (!scan_escape(scanner)) {
            return false;
        }
    }
    scanner->at++;
    return true;
}

static const char *skip_digits(const char *text) {
    return text + strspn(text, "0123456789");
}

static bool scan_number(Scanner *scanner) {
    const char *at = scanner->at + (*scanner->at == '-');
    bool valid = is_digit(*at) && !(at[0] == '0' && is_digit(at[1]));
    at = skip_digits(at);
    if (*at == '.') {
        valid = valid && is_digit(at[1]);
        at = skip_digits(at + 1);
    }
    bool shrinks = false;
    if (*at == 'e' || *at == 'E') {
        shrinks = at[1] == '-';
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        valid = valid && is_digit(*at);
        at = skip_digits(at);
    }
    double value;
    if (!valid) {
        return fault(scanner, "this is not a number as JSON writes them, such as -0.5 or 12");
    }
    if (!shrinks && !tarn_parse_double(scanner->at, (size_t)(at - scanner->at), &value)) {
        return fault(scanner, "this number is too large");
    }
    scanner->at = at;
    return true;
}

static bool scan_value(Scanner *scanner, int depth);

static bool scan_container(Scanner *scanner, int depth) {
    if (depth >= TARN_JSON_MAX_DEPTH) {
        return fault(scanner, "lists and objects nest more than 128 deep, which is the limit");
    }
    bool is_object = *scanner->at++ == '{';
    char closer = is_object ? '}' : ']';
    for (bool more = peek(scanner) != closer; more;) {
        if (is_object) {
            if (peek(scanner) != '"') {
                return fault(scanner, "expected a key in double quotes");
            }
            if (!scan_string(scanner)) {
                return false;
            }
            if (peek(scanner) != ':') {
                return fault(scanner, "expected ':' after the key");
            }
            scanner->at++;
        }
        if (!scan_value(scanner, depth + 1)) {
            return false;
        }
        more = peek(scanner) == ',';
        if (!more && *scanner->at != closer) {
            return fault(scanner, is_object ? "expected ',' or '}'" : "expected ',' or ']'");
        }
        scanner->at += more;
    }
    scanner->at++;
    return true;
}

static bool scan_value(Scanner *scanner, int depth) {
    static const char *const words[] = {"true", "false", "null"};
    static const char *const non_numbers[] = {"NaN", "nan", "Infinity", "-Infinity", "inf", "-inf"};
    char first = peek(scanner);
    if (first == '{' || first == '[') {
        return scan_container(scanner, depth);
    }
    if (first == '"') {
        return scan_string(scanner);
    }
    for (size_t i = 0; i < TARN_COUNT(non_numbers); i++) {
        if (tarn_text_starts_with(scanner->at, non_numbers[i])) {
            return fault(scanner, "NaN and infinity are not allowed");
        }
    }
    if (is_digit(first) || first == '-' || first == '+' || first == '.') {
        return scan_number(scanner);
    }
    for (size_t i = 0; i < TARN_COUNT(words); i++) {
        if (tarn_text_starts_with(scanner->at, words[i])) {
            scanner->at += strlen(words[i]);
            return true;
        }
    }
    return fault(scanner, "expected a value; text needs double quotes");
}

static const char *better_cause(const Scanner *scanner) {
    if (scanner->at >= scanner->end) {
        return "the text ends too early";
    }
    if (tarn_text_starts_with(scanner->at, "<<<<<<<") || tarn_text_starts_with(scanner->at, "=======") ||
        tarn_text_starts_with(scanner->at, ">>>>>>>")) {
        return "this is a conflict marker from git; finish the merge first";
    }
    if (tarn_text_starts_with(scanner->at, "/*")) {
        return "this comment is never closed";
    }
    return scanner->fault;
}

void tarn_json_diagnose(const TarnJsonDocument *document, TarnError *error) {
    const TarnBuffer *text = &document->text;
    Scanner scanner = {.at = text->data, .end = text->data + text->size, .fault = "this is not JSON"};
    size_t valid = tarn_utf8_valid_prefix(text->data, text->size);
    const char *cause = "there is nothing in it";
    if (valid < text->size) {
        scanner.at += valid;
        cause = "this is not UTF-8; save the file in that encoding";
    } else if (peek(&scanner) != '\0' || scanner.at < scanner.end) {
        if (!scan_value(&scanner, 0)) {
            cause = better_cause(&scanner);
        } else {
            peek(&scanner);
            cause = scanner.at < scanner.end ? "more text follows the end of the value" : scanner.fault;
        }
    }
    tarn_json_fail(document, &(TarnJson){.source = scanner.at}, error, "%s", cause);
}
