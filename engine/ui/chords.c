// Key chords as text.
#include "ui/local.h"

#include <SDL3/SDL_keyboard.h>

typedef struct KeyName {
    const char *name;
    uint32_t value;
} KeyName;

// In both tables the first name of a value is the one that is written.
static const KeyName modifier_names[] = {{"Ctrl", TARN_UI_CTRL},   {"Alt", TARN_UI_ALT},      {"Shift", TARN_UI_SHIFT},
                                         {"Super", TARN_UI_SUPER}, {"Control", TARN_UI_CTRL}, {"Meta", TARN_UI_SUPER},
                                         {"Cmd", TARN_UI_SUPER}};

static const KeyName key_names[] = {
    {"Enter", SDLK_RETURN},       {"Return", SDLK_RETURN},      {"Escape", SDLK_ESCAPE}, {"Esc", SDLK_ESCAPE},
    {"Delete", SDLK_DELETE},      {"Del", SDLK_DELETE},         {"Space", SDLK_SPACE},   {"Tab", SDLK_TAB},
    {"PageUp", SDLK_PAGEUP},      {"Page Up", SDLK_PAGEUP},     {"+", SDLK_PLUS},        {"Plus", SDLK_PLUS},
    {"PageDown", SDLK_PAGEDOWN},  {"Page Down", SDLK_PAGEDOWN}, {"-", SDLK_MINUS},       {"Minus", SDLK_MINUS},
    {"Backspace", SDLK_BACKSPACE}};

static uint32_t value_named(const KeyName *names, size_t count, const char *text, size_t length) {
    for (size_t i = 0; i < count; i++) {
        if (strlen(names[i].name) == length && tarn_ui_starts_with(text, names[i].name)) {
            return names[i].value;
        }
    }
    return 0;
}

// Reads modifiers from the start of the text, and returns the rest.
static const char *read_modifiers(const char *text, uint32_t *modifiers) {
    *modifiers = 0;
    for (;;) {
        text += strspn(text, " ");
        size_t length = strcspn(text, "+ ");
        uint32_t modifier = value_named(modifier_names, TARN_COUNT(modifier_names), text, length);
        if (modifier == 0) {
            return text;
        }
        *modifiers |= modifier;
        text += length;
        text += strspn(text, " ");
        text += *text == '+';
    }
}

bool tarn_ui_modifiers_parse(const char *text, uint32_t *modifiers, TarnError *error) {
    const char *rest = read_modifiers(text, modifiers);
    return !rest[0] || tarn_fail(error, "\"%s\" is not a modifier; use Ctrl, Shift, Alt or Super", rest);
}

bool tarn_ui_chord_parse(const char *text, TarnUiChord *chord, TarnError *error) {
    uint32_t modifiers = 0;
    const char *name = read_modifiers(text, &modifiers);
    if (!name[0]) {
        return tarn_fail(error, "\"%s\" names no key; write it like \"Ctrl+Z\"", text);
    }
    SDL_Keycode key = value_named(key_names, TARN_COUNT(key_names), name, strlen(name));
    const char *rest = name;
    uint32_t character = SDL_StepUTF8(&rest, NULL);
    if (key == 0 && !rest[0]) {
        key = character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
    } else if (key == 0) {
        key = SDL_GetKeyFromName(name);
    }
    if (key == 0) {
        return tarn_fail(error, "\"%s\" is not a key; use a letter, or a name such as Enter, Left or F1", name);
    }
    *chord = (TarnUiChord){key, modifiers};
    return true;
}

TarnUiChordText tarn_ui_chord_text(TarnUiChord chord) {
    TarnUiChordText result = {0};
    if (chord.key == 0) {
        return result;
    }
    for (size_t i = 0; i < 4; i++) {
        if (chord.modifiers & modifier_names[i].value) {
            SDL_strlcat(result.text, modifier_names[i].name, sizeof(result.text));
            SDL_strlcat(result.text, "+", sizeof(result.text));
        }
    }
    char character[8] = {0};
    const char *name = character;
    if (chord.key & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK)) {
        name = SDL_GetKeyName(chord.key);
    } else {
        SDL_UCS4ToUTF8(chord.key >= 'a' && chord.key <= 'z' ? chord.key - ('a' - 'A') : chord.key, character);
    }
    for (size_t i = TARN_COUNT(key_names); i > 0; i--) {
        name = key_names[i - 1].value == chord.key ? key_names[i - 1].name : name;
    }
    SDL_strlcat(result.text, name, sizeof(result.text));
    return result;
}

uint32_t tarn_ui_modifiers_from_sdl(SDL_Keymod modifiers) {
    return (modifiers & SDL_KMOD_CTRL ? TARN_UI_CTRL : 0) | (modifiers & SDL_KMOD_SHIFT ? TARN_UI_SHIFT : 0) |
           (modifiers & SDL_KMOD_ALT ? TARN_UI_ALT : 0) | (modifiers & SDL_KMOD_GUI ? TARN_UI_SUPER : 0);
}
