// Mistakes are errors that name their cause, and structs can differ in size.

#include "check.h"

enum { ARGUMENT = PICK3D_ERROR_ARGUMENT, HANDLE = PICK3D_ERROR_HANDLE };

static pick3d_role no_role(void *context, pick3d_object_id object, uint64_t tag) {
    (void)context, (void)object, (void)tag;
    return 9;
}

static void pointers_and_values(World it) {
    pick3d_query query = NEW(pick3d_query, .view = it.view, .pixel = {50, 50});
    pick3d_hit hit = {.struct_size = sizeof hit};
    size_t count;
    FAILS(pick3d_scene_create(NULL), ARGUMENT, "scene is null");
    FAILS(pick3d_pick(it.scene, NULL, &hit), ARGUMENT, "query is null");
    FAILS(pick3d_pick(it.scene, &query, NULL), ARGUMENT, "hit is null");
    FAILS(pick3d_pick(it.scene, &query, &(pick3d_hit){0}), ARGUMENT, "struct_size of 0");
    FAILS(pick3d_pick_all(it.scene, &query, NULL, 3, &count), ARGUMENT, "array is null");
    FAILS(pick3d_pick_all(it.scene, &query, &hit, (size_t)-1, &count), ARGUMENT, "length");
    FAILS(pick3d_pick(it.scene, &NEW(pick3d_query, .radius = 1), &hit), ARGUMENT, "needs a view or a direction");
    FAILS(pick3d_nearest(it.scene, NULL, 1, NULL, &hit), ARGUMENT, "position is null");
    query.filter = &NEW(pick3d_filter, .role = no_role);
    FAILS(pick3d_pick(it.scene, &query, &hit), ARGUMENT, "9 is no role");
    FAILS(pick3d_view_create(&NEW(pick3d_view_desc, .clip_space = 4), &it.view), ARGUMENT, "4 is no clip space");
    FAILS(pick3d_view_create(&NEW(pick3d_view_desc, .width = 0), &it.view), ARGUMENT, "viewport");
    FAILS(pick3d_id_buffer_create(NULL, 0, &(pick3d_id_buffer){0}), ARGUMENT, "loader is null");
    FAILS(pick3d_select(it.scene, &NEW(pick3d_area, .view = it.view), &(pick3d_selection){0}), ARGUMENT, "two points");
}

static void arrays(void) {
#define GEOMETRY(words, ...) FAILS(pick3d_geometry_create(&NEW(pick3d_geometry_desc, __VA_ARGS__), &(pick3d_geometry){0}), ARGUMENT, words)
    GEOMETRY("vertices is null", .positions.count = 3);
    GEOMETRY("has a length of", .positions = {.data = SQUARE, .count = (size_t)-3});
    GEOMETRY("longer than memory", .positions = {.data = SQUARE, .count = 3, .stride = SIZE_MAX - 3});
    GEOMETRY("stride of 3 bytes", .positions = {.data = SQUARE, .count = 3, .stride = 3});
    GEOMETRY("not aligned", .positions = {.data = (const char *)SQUARE + 1, .count = 3});
    GEOMETRY("three floats", .positions = {.data = SQUARE, .count = 1, .type = PICK3D_DOUBLE});
    GEOMETRY("not a multiple of 3", .positions = {.data = SQUARE, .count = 4});
    GEOMETRY("index 3 is out of range", .positions = {.data = SQUARE, .count = 3}, .indices = {.data = HALVES, .count = 6});
    GEOMETRY("indices is null", .positions = {.data = SQUARE, .count = 3}, .indices.count = 3);
    GEOMETRY("expected 1 features, found 2", .positions = {.data = SQUARE, .count = 3}, .features = HALVES, .feature_count = 2);
    GEOMETRY("radii is null", .positions = {.data = SQUARE, .count = 3}, .kind = PICK3D_KIND_SPHERE);
}

static void handles(World it) {
    const World other = make_world();
    FAILS(pick3d_scene_remove(it.scene, other.upper), HANDLE, "another scene");
    FAILS(pick3d_scene_remove(it.scene, (pick3d_object_id){0}), HANDLE, "removed");
    FAILS(pick3d_scene_set_visible(it.scene, (pick3d_object_id){7, UINT32_MAX}, true), HANDLE, "removed");
    destroy_world(other);
    FAILS(pick3d_scene_destroy(other.scene), HANDLE, "scene was destroyed");
    FAILS(pick3d_scene_build_index((pick3d_scene){0}), HANDLE, "scene is zero");
    FAILS(pick3d_scene_build_index((pick3d_scene){it.view.id}), HANDLE, "is not one");
    FAILS(pick3d_pick(it.scene, &NEW(pick3d_query, .view = other.view), &NEW(pick3d_hit, .tag = 0)), HANDLE, "view was");

    pick3d_object_id heir;
    OK(pick3d_scene_remove(it.scene, it.lower));
    OK(pick3d_scene_insert(it.scene, &NEW(pick3d_object_desc, .geometry = it.square), &heir));
    CHECK(heir.index == it.lower.index);
    FAILS(pick3d_scene_set_visible(it.scene, it.lower, false), HANDLE, "removed");
}

// As a program that was compiled with an older or a newer header would call.
static void sizes(World it) {
    const size_t query_size = offsetof(pick3d_query, radius), hit_size = offsetof(pick3d_hit, primitive);
    const pick3d_query whole = {.struct_size = query_size, .view = it.view, .pixel = {50, 50}};
    void *query = memcpy(malloc(query_size), &whole, query_size);
    char *hits = memcpy(malloc(2 * hit_size), &hit_size, sizeof hit_size);
    size_t count;
    uint64_t tag;
    OK(pick3d_pick_all(it.scene, query, (void *)hits, 2, &count));
    memcpy(&tag, hits + hit_size + offsetof(pick3d_hit, tag), sizeof tag);
    CHECK(count == 2 && tag == 2);
    free(query), free(hits);

    struct { pick3d_query known; double added; } newer = {whole, 0};
    struct { pick3d_hit known; double added; } answer = {{.struct_size = sizeof answer}, 5};
    newer.known.struct_size = sizeof newer;
    OK(pick3d_pick(it.scene, &newer.known, &answer.known));
    CHECK(answer.known.tag == 1 && answer.added == 0 && answer.known.struct_size == sizeof answer);
    newer.added = 1;
    FAILS(pick3d_pick(it.scene, &newer.known, &answer.known), ARGUMENT, "this version");
}

static void gl_select(void) {
    pick3d_gl_select pass;
    int32_t hits;
    OK(pick3d_gl_select_create(&pass));
    FAILS(pick3d_gl_select_load_name(pass, 1), ARGUMENT, "name stack is empty");
    FAILS(pick3d_gl_select_begin(pass, 10), ARGUMENT, "10 is no mode");
    FAILS(pick3d_gl_select_vertex(pass, 0, 0, 0), ARGUMENT, "no begin");
    FAILS(pick3d_gl_select_draw(pass, 0, (pick3d_vertices){.data = SQUARE, .count = 3}, (pick3d_indices){.data = HALVES, .count = 6}), ARGUMENT, "index 3");
    FAILS(pick3d_gl_select_finish(pass, NULL, 0, &hits), ARGUMENT, "name stack is empty");
    FAILS(pick3d_gl_select_init_names(pass), HANDLE, "destroyed");
}

int main(void) {
    const World it = make_world();
    pointers_and_values(it), arrays(), sizes(it), handles(it), gl_select();
    destroy_world(it);
    return 0;
}
