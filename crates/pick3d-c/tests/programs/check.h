// Checks that name their line, and a scene to ask about.

#include <math.h>
#include <pick3d.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : failed(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == PICK3D_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(pick3d_last_error(), words))
#define NEAR(a, b) CHECK(fabs((a) - (b)) < 1e-6)
#define NEW(type, ...) ((type){.struct_size = sizeof(type), __VA_ARGS__})

static inline void failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: %s (last error: %s)\n", file, line, condition, pick3d_last_error());
    exit(1);
}

// From (-1, -1) to (1, 1). Triangle 0 is the lower right half.
static const float SQUARE[4][3] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
static const uint32_t HALVES[6] = {0, 1, 2, 0, 2, 3};
// From z = 10 along -z, with ten pixels to the unit and the origin at (50, 50).
static const double FROM_ABOVE[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -10, 1};
static const float FLAT_LENS[16] = {0.2f, 0, 0, 0, 0, 0.2f, 0, 0, 0, 0, -0.1f, 0, 0, 0, -1, 1};
static const double LOWERED[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1};

#ifndef __cplusplus
typedef struct {
    pick3d_view view;
    pick3d_geometry square;
    pick3d_scene scene;
    pick3d_object_id upper, lower;
} World;

// Two squares, with tags 1 and 2, one over the other. Their halves are features 70 and 71.
static inline World make_world(void) {
    World it;
    OK(pick3d_view_create(&NEW(pick3d_view_desc, .view_from_world.doubles = FROM_ABOVE,
                               .clip_from_view.floats = FLAT_LENS, .width = 100, .height = 100), &it.view));
    OK(pick3d_geometry_create(&NEW(pick3d_geometry_desc, .positions = {.data = SQUARE, .count = 4},
                                   .indices = {.data = HALVES, .count = 6},
                                   .features = (uint32_t[]){70, 71}, .feature_count = 2), &it.square));
    OK(pick3d_scene_create(&it.scene));
    OK(pick3d_scene_insert(it.scene, &NEW(pick3d_object_desc, .geometry = it.square, .tag = 1), &it.upper));
    OK(pick3d_scene_insert(it.scene, &NEW(pick3d_object_desc, .geometry = it.square, .tag = 2, .layers = 2,
                                          .transform.doubles = LOWERED), &it.lower));
    return it;
}

static inline pick3d_hit pick_at(World it, double x, double y, const pick3d_filter *filter) {
    pick3d_hit hit = {.struct_size = sizeof hit};
    OK(pick3d_pick(it.scene, &NEW(pick3d_query, .view = it.view, .pixel = {x, y}, .filter = filter), &hit));
    return hit;
}

static inline void destroy_world(World it) {
    OK(pick3d_view_destroy(it.view));
    OK(pick3d_geometry_destroy(it.square));
    OK(pick3d_scene_destroy(it.scene));
}
#endif
