// The answers, through C.

#include "check.h"

static void picks(World it) {
    pick3d_hit hit = pick_at(it, 55, 57, NULL);
    CHECK(hit.found && hit.side == PICK3D_SIDE_FRONT && hit.kind == PICK3D_KIND_TRIANGLE && hit.tag == 1);
    CHECK(hit.object.serial == it.upper.serial && hit.primitive == 0 && hit.feature == 70 && isnan(hit.uv[0]));
    NEAR(hit.position[0], 0.5), NEAR(hit.position[1], -0.7), NEAR(hit.distance, 10), NEAR(hit.normal[2], 1);
    hit = pick_at(it, 5, 5, NULL);
    CHECK(!hit.found && hit.object.serial == 0 && hit.primitive == PICK3D_NONE);

    pick3d_query ray = NEW(pick3d_query, .origin = {-0.5, 0.5, -9}, .direction = {0, 0, 3});
    pick3d_hit *one = calloc(1, sizeof *one);
    size_t count;
    one->struct_size = sizeof *one;
    OK(pick3d_pick_all(it.scene, &ray, one, 1, &count));
    CHECK(count == 2 && one->tag == 2 && one->side == PICK3D_SIDE_BACK && one->feature == 71);
    ray.far_distance = 8;
    OK(pick3d_pick_all(it.scene, &ray, NULL, 0, &count));
    CHECK(count == 1);
    free(one);

    double pixel[3], line[6];
    OK(pick3d_view_project(it.view, (double[]){1, 2, 0}, pixel));
    OK(pick3d_view_ray(it.view, pixel[0], pixel[1], line));
    NEAR(pixel[0], 60), NEAR(pixel[1], 30), NEAR(line[1], 2), NEAR(line[5], -1);
}

// It asks the library in turn, which must not deadlock.
static pick3d_role without_the_top(void *context, pick3d_object_id object, uint64_t tag) {
    const World *it = context;
    CHECK((tag == 1) == (object.serial == it->upper.serial));
    return pick_at(*it, 55, 57, NULL).tag == tag ? PICK3D_ROLE_ABSENT : PICK3D_ROLE_TARGET;
}

static void filters(World it) {
    CHECK(pick_at(it, 55, 57, &NEW(pick3d_filter, .targets = 2)).tag == 2);
    CHECK(!pick_at(it, 55, 57, &NEW(pick3d_filter, .blockers = 1)).found);
    CHECK(pick_at(it, 55, 57, &NEW(pick3d_filter, .role = without_the_top, .context = &it)).tag == 2);
    CHECK(pick_at(it, 55, 57, &NEW(pick3d_filter, .clip = {(double[]){0, 0, -1, -1}, 1, false})).tag == 2);

    pick3d_part_roles roles;
    OK(pick3d_part_roles_create(&roles));
    OK(pick3d_part_roles_set(roles, PICK3D_LEVEL_FEATURES, (uint32_t[]){70}, 1, PICK3D_ROLE_ABSENT));
    CHECK(!pick_at(it, 55, 57, &NEW(pick3d_filter, .part_roles = roles)).found);
    OK(pick3d_scene_update(it.scene, it.upper, &NEW(pick3d_object_desc, .tag = 3, .part_roles = roles)));
    CHECK(pick_at(it, 55, 57, NULL).tag == 2 && pick_at(it, 45, 43, NULL).tag == 3);
    OK(pick3d_part_roles_set_other_features(roles, PICK3D_ROLE_BLOCKER));
    CHECK(!pick_at(it, 45, 43, &NEW(pick3d_filter, .part_roles = roles)).found);
    OK(pick3d_part_roles_destroy(roles));
}

static void edits(World it) {
    OK(pick3d_scene_build_index(it.scene));
    OK(pick3d_scene_set_visible(it.scene, it.upper, false));
    NEAR(pick_at(it, 55, 57, NULL).distance, 12);
    OK(pick3d_scene_set_transform(it.scene, it.lower, (pick3d_matrix){0}));
    NEAR(pick_at(it, 55, 57, NULL).distance, 10);
    CHECK(!pick_at(it, 65, 59, NULL).found);
    OK(pick3d_scene_set_vertices(it.scene, it.lower, (uint32_t[]){1}, (pick3d_vertices){.data = (float[]){4, -1, 0}, .count = 1}));
    CHECK(pick_at(it, 65, 59, NULL).found);
    OK(pick3d_scene_set_positions(it.scene, it.lower, (pick3d_vertices){.data = SQUARE, .count = 4}));
    CHECK(!pick_at(it, 65, 59, NULL).found);
    OK(pick3d_scene_remove(it.scene, it.lower));
    CHECK(!pick_at(it, 55, 57, NULL).found);
}

static void areas(World it) {
    pick3d_area area = NEW(pick3d_area, .view = it.view, .points = (double[]){54, 56, 70, 70}, .point_count = 2);
    pick3d_selection all, seen, faces;
    pick3d_object_id objects[2];
    uint32_t parts[4];
    size_t count;
    OK(pick3d_select(it.scene, &area, &all));
    area.visible = true;
    OK(pick3d_select(it.scene, &area, &seen));
    OK(pick3d_selection_combine(all, PICK3D_COMBINE_SUBTRACT, seen));
    OK(pick3d_selection_objects(all, objects, 2, &count));
    CHECK(count == 1 && objects[0].serial == it.lower.serial && objects[0].index == 1);

    OK(pick3d_select(it.scene, &NEW(pick3d_area, .view = it.view, .shape = PICK3D_SHAPE_LASSO, .enclosed = true,
                                    .points = (double[]){30, 30, 75, 30, 30, 75}, .point_count = 3,
                                    .level = PICK3D_LEVEL_FEATURES), &faces));
    OK(pick3d_selection_parts(faces, it.upper, parts, 4, &count));
    CHECK(count == 1 && parts[0] == 71);
    OK(pick3d_select(it.scene, &NEW(pick3d_area, .view = it.view, .shape = PICK3D_SHAPE_CIRCLE, .radius = 3,
                                    .points = (double[]){60, 50}, .point_count = 1, .level = PICK3D_LEVEL_EDGES), &faces));
    OK(pick3d_selection_parts(faces, it.upper, parts, 4, &count));
    CHECK(count == 1 && parts[0] == 1);
    OK(pick3d_selection_destroy(all));
}

static void snaps(World it) {
    pick3d_snap_query query = NEW(pick3d_snap_query, .view = it.view, .pixel = {62, 43});
    pick3d_snap_result snap = {.struct_size = sizeof snap};
    OK(pick3d_snap(it.scene, &query, &snap));
    CHECK(snap.found && snap.kind == PICK3D_SNAP_VERTEX && snap.vertex == 2 && isnan(snap.curve_length));
    query.kinds = PICK3D_SNAP_PERPENDICULAR | PICK3D_SNAP_FACE, query.curves = true, query.radius = 2.5;
    query.from = (double[]){4, 0.65, 0};
    OK(pick3d_snap(it.scene, &query, &snap));
    CHECK(snap.kind == PICK3D_SNAP_PERPENDICULAR);
    NEAR(snap.position[1], 0.65), NEAR(snap.curve_length, 2);
}

static void proximity(World it) {
    pick3d_hit hit = {.struct_size = sizeof hit};
    OK(pick3d_nearest(it.scene, (double[]){0, 0, -5}, INFINITY, NULL, &hit));
    CHECK(hit.tag == 2 && fabs(hit.distance - 3) < 1e-9);
    OK(pick3d_nearest(it.scene, (double[]){0, 0, -5}, 2, NULL, &hit));
    CHECK(!hit.found);

    const pick3d_overlap_query volumes[] = {
        NEW(pick3d_overlap_query, .centre = {1, 1, -2}, .radius = 0.5, .level = PICK3D_LEVEL_VERTICES),
        NEW(pick3d_overlap_query, .is_box = true, .corners = {{0, 0, -1}, {2, 2, 1}}, .transform.doubles = LOWERED,
            .level = PICK3D_LEVEL_VERTICES),
    };
    for (int at = 0; at < 2; at++) {
        pick3d_selection near;
        uint32_t vertex;
        size_t count;
        OK(pick3d_overlap(it.scene, &volumes[at], &near));
        OK(pick3d_selection_parts(near, it.lower, &vertex, 1, &count));
        CHECK(count == 1 && vertex == 2);
    }
}

// The block ends with the last position, so that the sanitizer sees a read of a whole last stride.
static void interleaved(World it, bool borrow) {
    enum { STRIDE = 5, OFFSET = 2 };
    float *block = calloc(3 * STRIDE + OFFSET + 3, sizeof *block);
    for (int at = 0; at < 4; at++) memcpy(block + STRIDE * at + OFFSET, SQUARE[at], sizeof SQUARE[at]);
    pick3d_geometry outline;
    pick3d_object_id object;
    OK(pick3d_geometry_create(&NEW(pick3d_geometry_desc, .kind = PICK3D_KIND_SEGMENT, .borrow = borrow,
                                   .positions = {.data = block + OFFSET, .count = 4, .stride = STRIDE * sizeof *block},
                                   .indices = {(uint16_t[]){0, 1, 2, 3}, 4, PICK3D_UNSIGNED_SHORT}), &outline));
    if (!borrow) free(block);
    OK(pick3d_scene_insert(it.scene, &NEW(pick3d_object_desc, .geometry = outline, .width = 6), &object));
    OK(pick3d_geometry_destroy(outline));
    const pick3d_hit hit = pick_at(it, 45, 38, NULL);
    CHECK(hit.kind == PICK3D_KIND_SEGMENT && hit.primitive == 1);
    OK(pick3d_scene_remove(it.scene, object));
    if (borrow) free(block);
}

static void geometries(World it) {
    interleaved(it, true), interleaved(it, false);
    pick3d_geometry ball;
    OK(pick3d_geometry_create(&NEW(pick3d_geometry_desc, .kind = PICK3D_KIND_SPHERE, .radii = (float[]){2},
                                   .positions = {.data = (float[]){0, 0, 0}, .count = 1}), &ball));
    OK(pick3d_scene_update(it.scene, it.upper, &NEW(pick3d_object_desc, .geometry = ball)));
    NEAR(pick_at(it, 50, 50, NULL).distance, 8);
}

static void gl_select(void) {
    enum { LINES = 1, TRIANGLE_FAN = 6, FRONT_AND_BACK = 0x408, CCW = 0x901 };
    for (size_t capacity = 7; capacity <= 8; capacity++) {
        pick3d_gl_select pass;
        uint32_t *words = calloc(capacity, sizeof *words);
        int32_t hits;
        OK(pick3d_gl_select_create(&pass));
        pick3d_gl_select_push_name(pass, 5);
        pick3d_gl_select_draw(pass, TRIANGLE_FAN, (pick3d_vertices){(double[]){-2, -2, 2, -2, 0, 2}, 3, 0, PICK3D_DOUBLE, 2}, (pick3d_indices){0});
        pick3d_gl_select_load_name(pass, 6);
        pick3d_gl_select_set_cull(pass, FRONT_AND_BACK, CCW);
        pick3d_gl_select_draw(pass, TRIANGLE_FAN, (pick3d_vertices){.data = SQUARE, .count = 4}, (pick3d_indices){0});
        pick3d_gl_select_load_name(pass, 7);
        pick3d_gl_select_set_clip_plane(pass, 0x3000, (double[]){0, 0, 1, 0});
        pick3d_gl_select_begin(pass, LINES);
        pick3d_gl_select_vertex(pass, 0, 0, -9), pick3d_gl_select_vertex(pass, 0, 0, 9);
        pick3d_gl_select_end(pass);
        OK(pick3d_gl_select_finish(pass, words, capacity, &hits));
        CHECK(hits == (capacity == 8 ? 2 : -1));
        CHECK(!memcmp(words, (uint32_t[]){1, 1u << 31, 1u << 31, 5, 1, 1u << 31, UINT32_MAX, 7}, 4 * capacity));
        free(words);
    }
}

int main(void) {
    void (*const cases[])(World) = {picks, filters, edits, areas, snaps, proximity, geometries};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        const World it = make_world();
        cases[at](it);
        destroy_world(it);
    }
    gl_select();
    CHECK(!strcmp(pick3d_version(), VERSION));
    return 0;
}
