// All of the engine's public API. The editor's switch is apart, in <tarn/editor.h>.
#pragma once

#include <tarn/animation.h>
#include <tarn/app.h>
#include <tarn/asset.h>
#include <tarn/audio.h>
#include <tarn/base.h>
#include <tarn/curve.h>
#include <tarn/debug_draw.h>
#include <tarn/dungeon.h>
#include <tarn/ecs.h>
#include <tarn/field.h>
#include <tarn/game.h>
#include <tarn/game_ui.h>
#include <tarn/hierarchy.h>
#include <tarn/input.h>
#include <tarn/math.h>
#include <tarn/particles.h>
#include <tarn/paths.h>
#include <tarn/physics.h>
#include <tarn/query.h>
#include <tarn/render.h>
#include <tarn/scene.h>
#include <tarn/system.h>
#include <tarn/tiles.h>
#include <tarn/transform.h>
