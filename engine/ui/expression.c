// The arithmetic that number fields accept.
#include "ui/local.h"

enum {
    MAX_DEPTH = 64,
    MAX_NUMBER_LENGTH = 400
};

typedef struct Parser {
    const char *next;
    uint32_t depth;
    const char *expected; // set by the first mistake, after which nothing more is read
} Parser;

static double read_sum(Parser *parser);

static bool accept(Parser *parser, const char *token) {
    if (parser->expected) {
        return false;
    }
    parser->next += strspn(parser->next, " \t");
    bool found = tarn_ui_starts_with(parser->next, token);
    parser->next += found ? strlen(token) : 0;
    return found;
}

static double expect(Parser *parser, const char *what) {
    parser->expected = parser->expected ? parser->expected : what;
    return 0;
}

static double read_number(Parser *parser) {
    char digits[MAX_NUMBER_LENGTH];
    size_t length = 0;
    for (; length < sizeof(digits) && parser->next[length]; length++) {
        digits[length] = parser->next[length] == ',' ? '.' : parser->next[length];
    }
    double value = 0;
    bool starts_well = length > 0 && (SDL_isdigit(digits[0]) || digits[0] == '.');
    size_t used = starts_well ? tarn_parse_double(digits, length, &value) : 0;
    parser->next += used;
    return used > 0 ? value : expect(parser, "a number");
}

static double read_bracket(Parser *parser) {
    double value = read_sum(parser);
    return accept(parser, ")") ? value : expect(parser, "\")\"");
}

static double read_term(Parser *parser) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {{"sqrt", sqrt}, {"abs", fabs},    {"sin", sin},     {"cos", cos},
                     {"tan", tan},   {"round", round}, {"floor", floor}, {"ceil", ceil}};

    for (size_t i = 0; i < TARN_COUNT(functions); i++) {
        if (accept(parser, functions[i].name)) {
            return accept(parser, "(") ? functions[i].apply(read_bracket(parser)) : expect(parser, "\"(\"");
        }
    }
    if (accept(parser, "pi")) {
        return SDL_PI_D;
    }
    if (accept(parser, "tau")) {
        return 2 * SDL_PI_D;
    }
    if (accept(parser, "(")) {
        return read_bracket(parser);
    }
    return parser->expected ? 0 : read_number(parser);
}

static double read_factor(Parser *parser) {
    double value = 0;
    if (++parser->depth > MAX_DEPTH) {
        expect(parser, "less nesting");
    } else if (accept(parser, "-") || accept(parser, "−")) {
        value = -read_factor(parser);
    } else if (accept(parser, "+")) {
        value = read_factor(parser);
    } else {
        value = read_term(parser);
        value = accept(parser, "^") || accept(parser, "**") ? pow(value, read_factor(parser)) : value;
    }
    parser->depth--;
    return value;
}

static double read_product(Parser *parser) {
    double value = read_factor(parser);
    for (;;) {
        if (accept(parser, "*") || accept(parser, "×")) {
            value *= read_factor(parser);
        } else if (accept(parser, "/")) {
            value /= read_factor(parser);
        } else if (accept(parser, "%")) {
            value = fmod(value, read_factor(parser));
        } else {
            return value;
        }
    }
}

static double read_sum(Parser *parser) {
    double value = read_product(parser);
    for (;;) {
        if (accept(parser, "+")) {
            value += read_product(parser);
        } else if (accept(parser, "-") || accept(parser, "−")) {
            value -= read_product(parser);
        } else {
            return value;
        }
    }
}

bool tarn_ui_evaluate(const char *text, double *value, TarnError *error) {
    Parser parser = {.next = text};
    double result = read_sum(&parser);
    if (parser.next[0]) {
        return tarn_fail(error, "\"%.80s\" is not a number: expected %s at \"%.20s\"", text,
                         parser.expected ? parser.expected : "an operator", parser.next);
    }
    if (parser.expected) {
        return tarn_fail(error, "\"%.80s\" is not a number: expected %s at its end", text, parser.expected);
    }
    if (!isfinite(result)) {
        return tarn_fail(error, "\"%.80s\" has no finite value", text);
    }
    *value = result == 0 ? 0 : result;
    return true;
}
