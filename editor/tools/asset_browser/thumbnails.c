#include "tools/asset_browser/thumbnails.h"

#include "core/platform.h"
#include "tools/asset_browser/picture.h"

#define THUMBNAIL_SIZE 128
// Rises when thumbnails would look different.
#define STYLE_VERSION 1
#define THUMBNAIL_VIEW ((TarnPictureView){.yaw = 0.6f, .pitch = -0.4f, .zoom = 1, .is_thumbnail = true})
#define WORK_SECONDS 0.008
#define MAX_LOADING 4
#define MAX_KEPT 512

typedef struct Thumbnail {
    TarnId asset;
    TarnId fingerprint; // of what the picture or the error is about
    uint64_t revision;  // one more than the database's when that was last compared
    uint64_t last_asked;
    TarnPictureSubject subject; // while it loads
    TarnTarget *target;
    char *error;
} Thumbnail;

struct TarnThumbnails {
    TarnAssetDatabase *database;
    TarnAssets *assets;
    TARN_ARRAY(Thumbnail) list;
    TarnMap by_asset;
    TARN_ARRAY(uint32_t) asked;
    uint64_t round;
    bool has_no_device;
};

TarnThumbnails *tarn_thumbnails_create(TarnAssetDatabase *database, TarnAssets *assets) {
    TarnThumbnails *thumbnails = TARN_NEW(TarnThumbnails);
    thumbnails->database = database;
    thumbnails->assets = assets;
    thumbnails->round = 1;
    return thumbnails;
}

static void free_thumbnail(Thumbnail *thumbnail) {
    tarn_picture_subject_clear(&thumbnail->subject);
    if (thumbnail->target) {
        tarn_target_destroy(thumbnail->target);
    }
    tarn_free(thumbnail->error);
}

void tarn_thumbnails_destroy(TarnThumbnails *thumbnails) {
    for (uint32_t i = 0; i < thumbnails->list.count; i++) {
        free_thumbnail(&thumbnails->list.items[i]);
    }
    tarn_array_free(&thumbnails->list);
    tarn_array_free(&thumbnails->asked);
    tarn_map_free(&thumbnails->by_asset);
    tarn_free(thumbnails);
}

// Each asset has one picture on disk, and beside it the fingerprint of what it shows.
static char *file_of(const TarnThumbnails *thumbnails, const Thumbnail *thumbnail, const char *extension) {
    return tarn_text_format("%s/.tarn/thumbnails/%s.%s", tarn_asset_database_directory(thumbnails->database),
                            tarn_id_text(thumbnail->asset).text, extension);
}

static void set_error(Thumbnail *thumbnail, const char *message) {
    tarn_free(thumbnail->error);
    thumbnail->error = message ? tarn_text_copy(message) : NULL;
}

static bool load_from_disk(const TarnThumbnails *thumbnails, Thumbnail *thumbnail) {
    char *key_file = file_of(thumbnails, thumbnail, "key");
    char *picture_file = file_of(thumbnails, thumbnail, "png");
    TarnBuffer key = {0};
    bool is_current = tarn_file_read(key_file, 64, &key, NULL) &&
                      tarn_text_equal(tarn_buffer_text(&key), tarn_id_text(thumbnail->fingerprint).text);
    TarnTarget *target = is_current ? tarn_target_load_png(picture_file, NULL) : NULL;
    if (target && thumbnail->target) {
        tarn_target_destroy(thumbnail->target);
    }
    if (target) {
        thumbnail->target = target;
        set_error(thumbnail, NULL);
    }
    tarn_buffer_free(&key);
    tarn_free(key_file);
    tarn_free(picture_file);
    return target != NULL;
}

static void save_to_disk(const TarnThumbnails *thumbnails, const Thumbnail *thumbnail) {
    char *key_file = file_of(thumbnails, thumbnail, "key");
    char *picture_file = file_of(thumbnails, thumbnail, "png");
    if (tarn_file_save_unsynced(key_file, "", 0, NULL) && tarn_target_save_png(thumbnail->target, picture_file, NULL)) {
        tarn_file_save_unsynced(key_file, tarn_id_text(thumbnail->fingerprint).text, 32, NULL);
    }
    tarn_free(key_file);
    tarn_free(picture_file);
}

static void draw(TarnThumbnails *thumbnails, Thumbnail *thumbnail) {
    TarnError error;
    TarnPictureSubject *subject = &thumbnail->subject;
    if (!subject->assets) {
        return;
    }
    bool drawn = tarn_asset_wait(subject->assets, subject->handle, &error);
    if (drawn && !thumbnail->target) {
        thumbnail->target = tarn_target_create(THUMBNAIL_SIZE, THUMBNAIL_SIZE, &error);
        thumbnails->has_no_device = !thumbnail->target;
    }
    drawn = drawn && thumbnail->target && tarn_picture_draw(subject, THUMBNAIL_VIEW, thumbnail->target, &error);
    set_error(thumbnail, drawn ? tarn_asset_error(subject->assets, subject->handle) : error.message);
    if (!thumbnail->error) {
        save_to_disk(thumbnails, thumbnail);
    }
    tarn_picture_subject_clear(subject);
}

static void compare(TarnThumbnails *thumbnails, Thumbnail *thumbnail) {
    uint64_t revision = tarn_asset_database_revision(thumbnails->database) + 1;
    if (thumbnail->revision == revision) {
        return;
    }
    thumbnail->revision = revision;
    const TarnAssetEntry *entry =
        tarn_catalog_by_id(tarn_asset_database_catalog(thumbnails->database), thumbnail->asset);
    if (!entry || !tarn_picture_exists_for(entry->type)) {
        return;
    }
    TarnAssetEntry asset = *entry;
    TarnId fingerprint =
        tarn_hash_pair(tarn_asset_database_fingerprint(thumbnails->database, asset.id), tarn_number_key(STYLE_VERSION));
    if (!tarn_id_equal(fingerprint, thumbnail->fingerprint)) {
        thumbnail->fingerprint = fingerprint;
        if (!load_from_disk(thumbnails, thumbnail)) {
            tarn_picture_subject_set(&thumbnail->subject, thumbnails->assets, &asset);
        }
    }
}

// What has scrolled out of sight stops loading, and goes altogether once there are many.
static void forget_unasked(TarnThumbnails *thumbnails) {
    bool is_crowded = thumbnails->list.count > MAX_KEPT + thumbnails->asked.count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < thumbnails->list.count; i++) {
        Thumbnail *thumbnail = &thumbnails->list.items[i];
        if (thumbnail->last_asked != thumbnails->round && (is_crowded || thumbnail->subject.assets)) {
            tarn_map_remove(&thumbnails->by_asset, thumbnail->asset);
            free_thumbnail(thumbnail);
            continue;
        }
        if (kept != i) {
            thumbnails->list.items[kept] = *thumbnail;
            tarn_map_put(&thumbnails->by_asset, thumbnail->asset, kept);
        }
        kept++;
    }
    thumbnails->list.count = kept;
}

static bool is_pending(const TarnThumbnails *thumbnails, const Thumbnail *thumbnail) {
    return !thumbnails->has_no_device &&
           (thumbnail->subject.assets || thumbnail->revision != tarn_asset_database_revision(thumbnails->database) + 1);
}

TarnThumbnail tarn_thumbnail(TarnThumbnails *thumbnails, TarnId asset, bool wait) {
    const uint64_t *found = tarn_map_find(&thumbnails->by_asset, asset);
    uint32_t position = found ? (uint32_t)*found : thumbnails->list.count;
    if (!found) {
        tarn_map_put(&thumbnails->by_asset, asset, position);
        tarn_array_push(&thumbnails->list, (Thumbnail){.asset = asset});
    }
    Thumbnail *thumbnail = &thumbnails->list.items[position];
    if (thumbnail->last_asked != thumbnails->round) {
        thumbnail->last_asked = thumbnails->round;
        tarn_array_push(&thumbnails->asked, position);
    }
    if (wait && is_pending(thumbnails, thumbnail)) {
        tarn_assets_finish(thumbnails->assets);
        compare(thumbnails, thumbnail);
        draw(thumbnails, thumbnail);
    }
    return (TarnThumbnail){thumbnail->target ? tarn_target_image(thumbnail->target) : NULL, thumbnail->error};
}

void tarn_thumbnails_work(TarnThumbnails *thumbnails) {
    double deadline = tarn_seconds() + WORK_SECONDS;
    uint32_t loading = 0;
    for (uint32_t i = 0; i < thumbnails->asked.count && loading < MAX_LOADING && tarn_seconds() < deadline; i++) {
        Thumbnail *thumbnail = &thumbnails->list.items[thumbnails->asked.items[i]];
        if (!is_pending(thumbnails, thumbnail)) {
            continue;
        }
        compare(thumbnails, thumbnail);
        // A reload under way may be of this asset, or of a texture in it.
        bool is_busy = tarn_asset_state(thumbnails->assets, thumbnail->subject.handle) == TARN_ASSET_LOADING ||
                       tarn_assets_progress(thumbnails->assets).reloading > 0;
        if (is_busy) {
            loading++;
        } else {
            draw(thumbnails, thumbnail);
        }
    }
    forget_unasked(thumbnails);
    thumbnails->asked.count = 0;
    thumbnails->round++;
}

bool tarn_thumbnails_are_pending(const TarnThumbnails *thumbnails) {
    for (uint32_t i = 0; i < thumbnails->asked.count; i++) {
        if (is_pending(thumbnails, &thumbnails->list.items[thumbnails->asked.items[i]])) {
            return true;
        }
    }
    return false;
}
