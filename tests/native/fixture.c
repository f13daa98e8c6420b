#include "fixture.h"

void write_mover(const char *members, const char *fields, const char *step) {
    test_write(
        "project/code/mover.c",
        test_format("#include <tarn/tarn.h>\n"
                    "typedef struct Mover { %s } Mover;\n"
                    "static const TarnField fields[] = { %s {0}};\n"
                    "TARN_COMPONENT(Mover, \"Mover\", .type.fields = fields);\n"
                    "static void move(const TarnRows *rows, const TarnFrame *frame) {\n"
                    "    Mover *mover = tarn_column(rows, Mover);\n"
                    "    TarnTransform *transform = tarn_column(rows, TarnTransform);\n"
                    "    for (uint32_t row = 0; row < rows->count; row++, mover++, transform++) {\n"
                    "        %s\n"
                    "    }\n"
                    "}\n"
                    "TARN_SYSTEM(move, .each = move, .terms = {TARN_WRITE(Mover), TARN_WRITE(TarnTransform)});\n",
                    members, fields, step));
}

void write_plain_mover(void) {
    write_mover("float speed; int32_t steps; TarnString label;",
                "TARN_FIELD(Mover, speed, \"\"), TARN_FIELD(Mover, steps, \"\"), TARN_FIELD(Mover, label, \"\"),",
                "transform->position.x += mover->speed; mover->steps++;");
}

TarnEditor *editor_with_cart(void) {
    TarnEditor *editor = test_editor("empty");
    write_plain_mover();
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Cart', 'components': {'Mover': {'speed': 3, 'label': 'red'}}}");
    test_do(editor, "scene.save", "{}");
    return editor;
}

const TarnJson *cart_components(TarnEditor *editor) {
    return test_at(test_do(editor, "entity.get", "{'entity': '/Cart'}"), "components");
}

double cart_number(TarnEditor *editor, const char *path) {
    return test_at(cart_components(editor), path)->number;
}

const char *code_state(TarnEditor *editor) {
    return test_at(test_do(editor, "code.status", "{}"), "state")->string;
}
