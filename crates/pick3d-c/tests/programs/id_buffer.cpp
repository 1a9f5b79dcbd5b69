// The selection buffer, through the C++ header, gives the ray's hit.

#include <pick3d.hpp>
#include <thread>

#include "check.h"

extern "C" {
void (*gl_loader(const char *name))(void);
void open_gl(void);
void use_shaders(const char *vertex, const char *fragment);
void draw_cube(const float *clip_from_object, const float *colour);
}

int main() {
    open_gl();
    const pick3d::View view(FROM_ABOVE, FLAT_LENS, PICK3D_CLIP_SPACE_OPENGL, 100, 100);
    // The top of the cube that is drawn.
    const float top[4][3] = {{-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}};
    const auto square = pick3d::Geometry::triangles(pick3d::vertices(top[0], 4), pick3d::indices(HALVES, 6));
    pick3d::Scene scene;
    scene.insert(square, LOWERED, 1);
    scene.insert(square, {}, 2);

    pick3d::IdBuffer buffer(gl_loader);
    use_shaders(buffer.shaders()[0], buffer.shaders()[1]);
    const auto region = view.around(55, 57);
    const pick3d::Candidates candidates(scene, region);
    buffer.draw(region, [&] {
        for (const auto &candidate : candidates.list()) {
            float colour[4];
            OK(pick3d_color_from_id(candidate.id, colour));
            draw_cube(buffer.clip_from_object(candidate.transform).data(), colour);
        }
        CHECK(buffer.crop()[0] > 1);
    });
    const auto ids = buffer.read_now(region);
    CHECK(ids.nearest()->id == 2 && ids.distinct() == std::vector<uint32_t>{2});
    const auto hit = candidates.resolve(ids);
    CHECK(hit->tag == 2 && hit->distance == scene.pick(view.at(55, 57))->distance);

    const uint64_t ticket = buffer.read(region), unwanted = buffer.read(region);
    OK(pick3d_id_buffer_cancel(buffer, unwanted));
    std::optional<pick3d::Ids> late;
    while (!(late = buffer.poll(ticket))) std::this_thread::yield();
    CHECK(late->nearest()->id == 2);

    pick3d_ids none;
    float crop[16];
    FAILS(pick3d_id_buffer_poll(buffer, ticket, &none), PICK3D_ERROR_HANDLE, "has had its answer");
    FAILS(pick3d_id_buffer_crop(buffer, crop), PICK3D_ERROR_ARGUMENT, "not bound");
    std::thread([&] { FAILS(pick3d_id_buffer_unbind(buffer), PICK3D_ERROR_HANDLE, "of this thread"); }).join();
    CHECK(strstr(pick3d_glsl_snippet(), "pick3d_color"));
}
