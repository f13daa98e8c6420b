// <charconv> prints the shortest exact form and ignores the locale; C has nothing like it.
#include <charconv>
#include <cmath>
#include <cstdarg>
#include <cstddef>
#include <cstdint>

extern "C" {
#include "core/text.h"
}

namespace {

template <typename... Arguments> TarnNumberText print(Arguments... arguments) {
    TarnNumberText number{};
    auto result = std::to_chars(number.text, number.text + sizeof number.text - 1, arguments...);
    if (result.ec != std::errc{}) {
        return TarnNumberText{};
    }
    number.length = static_cast<uint32_t>(result.ptr - number.text);
    return number;
}

// Plain digits where people would write them: 100000 and not 1e+05.
template <typename Number> TarnNumberText print_shortest(Number value) {
    Number size = std::fabs(value);
    bool plain = size >= static_cast<Number>(1e-5) && size < static_cast<Number>(1e7);
    return plain ? print(value, std::chars_format::fixed) : print(value);
}

template <typename Number> size_t parse(const char *text, size_t length, Number *value) {
    const char *start = length > 1 && text[0] == '+' && text[1] != '-' ? text + 1 : text;
    Number parsed{};
    auto result = std::from_chars(start, text + length, parsed);
    if (result.ec != std::errc{} || !std::isfinite(parsed)) {
        return 0;
    }
    *value = parsed;
    return static_cast<size_t>(result.ptr - text);
}

} // namespace

TarnNumberText tarn_float_text(float value) {
    return print_shortest(value);
}

TarnNumberText tarn_double_text(double value) {
    return print_shortest(value);
}

TarnNumberText tarn_fixed_text(double value, int decimals) {
    TarnNumberText number = print(value, std::chars_format::fixed, decimals);
    return number.length > 0 ? number : print(value);
}

size_t tarn_parse_double(const char *text, size_t length, double *value) {
    return parse(text, length, value);
}

size_t tarn_parse_float(const char *text, size_t length, float *value) {
    return parse(text, length, value);
}
