// Making particle effects.
#include "ecs/value.h"
#include "particles/effect.h"
#include "project/assets/document_commands.h"

#include <string.h>

static bool create_particles(TarnCall *call) {
    const TarnAssetDocument *format = tarn_particles_type.document;
    const char *preset = tarn_effect_presets[tarn_call_option(call, "preset", 0)];
    TarnEffect *effect = tarn_asset_document_read(format, "the preset", preset, strlen(preset), call->error);
    if (!effect) {
        return false;
    }
    bool created = tarn_call_create_document(call, format, effect);
    tarn_struct_delete(format->type, effect);
    return created;
}

TARN_COMMAND(create_particles, .name = "asset.create_particles", .title = "New Particle Effect",
             .help = "Makes a particle effect, for a ParticleEmitter component. Gives \"id\" and \"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {
                 TARN_REQUIRED("path", STRING, "Such as assets/torch.particles.json."),
                 TARN_PARAMETER("preset", STRING, "What to start from.", .options = tarn_effect_preset_names),
                 TARN_PARAMETER("fields", OBJECT, "Its \"emitters\", in place of the preset's.")});
