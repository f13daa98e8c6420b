// The dungeon editor: the design's fields on the left, and what they give as a plan and in 3D.
#pragma once

#include "tiles/dungeon_plan.h"
#include "tools/asset_tool/asset_tool.h"
#include "tools/stage/preview.h"

typedef enum DungeonPage {
    PAGE_LAYOUT,
    PAGE_ROOMS,
    PAGE_SPAWNS,
    PAGE_DRESSING
} DungeonPage;

typedef struct DungeonSettings {
    TarnAssetRef asset;
    TarnPreviewSettings stage;
    DungeonPage page;
    bool show_plan;
    bool show_stage;
} DungeonSettings;

typedef struct DungeonState {
    TarnPreview *preview;
    TarnDungeonPlan plan;
    TarnId planned; // hashes of the design: as it was planned, and as the stage shows it
    TarnId built;
    TarnId framed;
    TarnError fault; // why the stage is empty
    float zoom;      // of the plan, in doublings
    TarnVec2 pan;    // in cells

    uint32_t room;
    uint32_t spawn;
    char brush;
    char ink;        // of this stroke
    TarnVec2 stroke; // where the pointer last was
} DungeonState;

#define PLAN_WALL_COLOR 0x4b5160ffu
#define PLAN_FLOOR_COLOR 0xc9c1b0ffu
#define PLAN_CORRIDOR_COLOR 0x8f8a7effu

TarnColor tarn_dungeon_spot_color(const TarnDungeonDesign *design, uint32_t kind);
void tarn_dungeon_draw_plan(TarnToolContext *context, const TarnDungeonDesign *design);
void tarn_dungeon_draw_stage(TarnToolContext *context, const TarnDungeonDesign *design);
// The fields that crop and extend a template, and the canvas on which it is drawn.
void tarn_dungeon_draw_room_size(TarnToolContext *context, TarnRoomTemplate *room);
void tarn_dungeon_draw_room(TarnToolContext *context, const TarnDungeonDesign *design, TarnRoomTemplate *room);
// Crops it, or adds floor.
void tarn_dungeon_resize_room(TarnRoomTemplate *room, int32_t width, int32_t depth);
