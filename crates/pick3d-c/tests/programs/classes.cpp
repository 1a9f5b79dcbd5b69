// The C++ header: ownership, exceptions, lists and threads.

#include <pick3d.hpp>
#include <thread>

#include "check.h"

int main() {
    const pick3d::View view(FROM_ABOVE, FLAT_LENS, PICK3D_CLIP_SPACE_OPENGL, 100, 100);
    pick3d::Scene scene;
    pick3d_geometry raw;
    std::vector<pick3d::ObjectId> objects;
    {
        auto square = pick3d::Geometry::triangles(pick3d::vertices(SQUARE[0], 4), pick3d::indices(HALVES, 6));
        const auto moved = std::move(square);
        raw = moved;
        for (uint64_t tag = 0; tag < 100; tag++) objects.push_back(scene.insert(moved, tag ? LOWERED : pick3d::Matrix(), tag));
    }
    CHECK(pick3d_geometry_destroy(raw) == PICK3D_ERROR_HANDLE);

    CHECK(scene.pick(view.at(55, 57))->tag == 0 && !scene.pick(view.at(5, 5)));
    const auto all = scene.pick_all(view.at(55, 57));
    CHECK(all.size() == 100 && all.back().tag == 99);
    CHECK(scene.snap(view.snap_at(62, 43))->vertex == 2);
    NEAR(scene.nearest({0, 0, 3})->distance, 3);

    const double corners[] = {54, 56, 70, 70};
    pick3d::Area area;
    area.view = view, area.points = corners, area.point_count = 2, area.level = PICK3D_LEVEL_PRIMITIVES;
    auto selection = scene.select(area);
    CHECK(selection.objects().size() == 100 && selection.parts(objects[7]) == std::vector<uint32_t>{0});
    pick3d::OverlapQuery ball;
    ball.radius = 1;
    selection = scene.overlap(ball);
    CHECK(selection.objects().size() == 1);

    pick3d::PartRoles roles;
    roles.set(PICK3D_LEVEL_PRIMITIVES, {0}, PICK3D_ROLE_ABSENT);
    pick3d::Filter filter;
    filter.part_roles = roles;
    auto query = view.at(55, 57);
    query.filter = &filter;
    CHECK(!scene.pick(query));

    std::thread picker([&] {
        for (int round = 0; round < 500; round++) CHECK(scene.pick(view.at(55, 57))->tag < 2);
    });
    for (int round = 0; round < 500; round++) scene.set_visible(objects[0], round % 2);
    picker.join();

    scene.remove(objects[0]);
    try {
        scene.remove(objects[0]);
        CHECK(!"no exception");
    } catch (const pick3d::Error &error) {
        CHECK(error.status == PICK3D_ERROR_HANDLE && strstr(error.what(), "removed"));
    }

    pick3d::GlSelect pass;
    uint32_t words[4];
    pass.draw(4, pick3d::vertices(SQUARE[0], 3), pick3d::indices(std::vector<uint32_t>().data(), 0));
    pass.push_name(7);
    pass.draw(4, pick3d::vertices(SQUARE[0], 3));
    CHECK(pass.finish(words, 4) == 1 && words[3] == 7);
}
