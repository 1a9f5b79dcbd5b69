// pick3d for C++17: the handles of pick3d.h as classes that own them, and its errors as exceptions.
// The structs are those of pick3d.h, which documents their fields.

#ifndef PICK3D_HPP
#define PICK3D_HPP

#include <array>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "pick3d.h"

namespace pick3d {

class Error : public std::runtime_error {
public:
    explicit Error(pick3d_status code) : std::runtime_error(pick3d_last_error()), status(code) {}
    pick3d_status status;
};

inline void check(pick3d_status status) {
    if (status != PICK3D_OK) throw Error(status);
}

// A struct of pick3d.h with its defaults, and its size set.
template <class T> struct Sized : T {
    Sized() : T() { this->struct_size = sizeof(T); }
};

using ObjectId = pick3d_object_id;
using ViewDesc = Sized<pick3d_view_desc>;
using GeometryDesc = Sized<pick3d_geometry_desc>;
using ObjectDesc = Sized<pick3d_object_desc>;
using Filter = Sized<pick3d_filter>;
using Query = Sized<pick3d_query>;
using Hit = Sized<pick3d_hit>;
using Area = Sized<pick3d_area>;
using OverlapQuery = Sized<pick3d_overlap_query>;
using SnapQuery = Sized<pick3d_snap_query>;
using Snap = Sized<pick3d_snap_result>;
using Region = Sized<pick3d_region>;
using IdSample = Sized<pick3d_id_sample>;
using Candidate = Sized<pick3d_candidate>;

// Points to sixteen column-major numbers, such as glm::value_ptr gives. It does not copy them.
struct Matrix : pick3d_matrix {
    Matrix() : pick3d_matrix() {}
    Matrix(const float *values) : pick3d_matrix{values, nullptr} {}
    Matrix(const double *values) : pick3d_matrix{nullptr, values} {}
};

// `count` vertices, `stride` bytes apart.
inline pick3d_vertices vertices(const float *data, size_t count, size_t stride = 0) {
    return {data, count, stride, PICK3D_FLOAT, 3};
}
inline pick3d_indices indices(const uint32_t *data, size_t count) {
    return {data, count, PICK3D_UNSIGNED_INT};
}
inline pick3d_indices indices(const uint16_t *data, size_t count) {
    return {data, count, PICK3D_UNSIGNED_SHORT};
}

namespace detail {

template <class T, class Function, class... Arguments> T make(Function function, Arguments... arguments) {
    T made{};
    check(function(arguments..., &made));
    return made;
}

template <class T> std::optional<T> found(const T &answer) {
    return answer.found ? std::optional<T>(answer) : std::nullopt;
}

// Asks again only if the list is longer than it guessed.
template <class T, class Function, class... Arguments>
std::vector<T> list(Function function, Arguments... arguments) {
    for (std::vector<T> items(64);;) {
        const size_t capacity = items.size();
        items.resize(make<size_t>(function, arguments..., items.data(), capacity));
        if (items.size() <= capacity) return items;
    }
}

template <class Raw, pick3d_status (*destroy)(Raw)> class Handle {
public:
    // Takes over a handle.
    explicit Handle(Raw raw) : raw_(raw) {}
    Handle(Handle &&other) noexcept : raw_(other.release()) {}
    Handle &operator=(Handle other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~Handle() {
        if (raw_.id != 0) destroy(raw_);
    }
    // For the fields of structs, and for any function of pick3d.h.
    operator Raw() const { return raw_; }
    Raw release() noexcept { return std::exchange(raw_, Raw{}); }

protected:
    Raw raw_;
};

} // namespace detail

class View : public detail::Handle<pick3d_view, pick3d_view_destroy> {
public:
    explicit View(const ViewDesc &desc) : Handle(detail::make<pick3d_view>(pick3d_view_create, &desc)) {}
    View(Matrix view_from_world, Matrix clip_from_view, pick3d_clip_space clip_space, double width, double height)
        : View([&] {
              ViewDesc desc;
              desc.view_from_world = view_from_world;
              desc.clip_from_view = clip_from_view;
              desc.clip_space = clip_space;
              desc.width = width;
              desc.height = height;
              return desc;
          }()) {}

    // Each of these is good for as long as the view is.
    Query at(double x, double y, double radius = 0) const { return aimed<Query>(x, y, radius); }
    SnapQuery snap_at(double x, double y) const { return aimed<SnapQuery>(x, y, 0); }
    Region around(double x, double y, double radius = 0) const { return aimed<Region>(x, y, radius); }

private:
    template <class T> T aimed(double x, double y, double radius) const {
        T query;
        query.view = raw_;
        query.pixel[0] = x;
        query.pixel[1] = y;
        query.radius = radius;
        return query;
    }
};

class Geometry : public detail::Handle<pick3d_geometry, pick3d_geometry_destroy> {
public:
    explicit Geometry(const GeometryDesc &desc)
        : Handle(detail::make<pick3d_geometry>(pick3d_geometry_create, &desc)) {}

    // It copies the arrays.
    static Geometry triangles(pick3d_vertices positions, pick3d_indices corners = {}) {
        GeometryDesc desc;
        desc.positions = positions;
        desc.indices = corners;
        return Geometry(desc);
    }
};

class PartRoles : public detail::Handle<pick3d_part_roles, pick3d_part_roles_destroy> {
public:
    PartRoles() : Handle(detail::make<pick3d_part_roles>(pick3d_part_roles_create)) {}

    void set(pick3d_level level, const std::vector<uint32_t> &numbers, pick3d_role role) {
        check(pick3d_part_roles_set(raw_, level, numbers.data(), numbers.size(), role));
    }
    void set_other_features(pick3d_role role) { check(pick3d_part_roles_set_other_features(raw_, role)); }
};

class Selection : public detail::Handle<pick3d_selection, pick3d_selection_destroy> {
public:
    using Handle::Handle;

    std::vector<ObjectId> objects() const { return detail::list<ObjectId>(pick3d_selection_objects, raw_); }
    std::vector<uint32_t> parts(ObjectId object) const {
        return detail::list<uint32_t>(pick3d_selection_parts, raw_, object);
    }
    void combine(pick3d_combine how, const Selection &other) { check(pick3d_selection_combine(raw_, how, other)); }
};

class Scene : public detail::Handle<pick3d_scene, pick3d_scene_destroy> {
public:
    Scene() : Handle(detail::make<pick3d_scene>(pick3d_scene_create)) {}

    ObjectId insert(const ObjectDesc &desc) { return detail::make<ObjectId>(pick3d_scene_insert, raw_, &desc); }
    ObjectId insert(const Geometry &geometry, Matrix transform = {}, uint64_t tag = 0) {
        ObjectDesc desc;
        desc.geometry = geometry;
        desc.transform = transform;
        desc.tag = tag;
        return insert(desc);
    }
    void update(ObjectId object, const ObjectDesc &desc) { check(pick3d_scene_update(raw_, object, &desc)); }
    void remove(ObjectId object) { check(pick3d_scene_remove(raw_, object)); }
    void set_transform(ObjectId object, Matrix to) { check(pick3d_scene_set_transform(raw_, object, to)); }
    void set_visible(ObjectId object, bool to) { check(pick3d_scene_set_visible(raw_, object, to)); }
    void set_positions(ObjectId object, pick3d_vertices to) { check(pick3d_scene_set_positions(raw_, object, to)); }
    void set_vertices(ObjectId object, const uint32_t *numbers, pick3d_vertices to) {
        check(pick3d_scene_set_vertices(raw_, object, numbers, to));
    }
    void build_index() const { check(pick3d_scene_build_index(raw_)); }

    std::optional<Hit> pick(const Query &query) const {
        return detail::found(detail::make<Hit>(pick3d_pick, raw_, &query));
    }
    std::vector<Hit> pick_all(const Query &query) const { return detail::list<Hit>(pick3d_pick_all, raw_, &query); }
    std::optional<Snap> snap(const SnapQuery &query) const {
        return detail::found(detail::make<Snap>(pick3d_snap, raw_, &query));
    }
    std::optional<Hit> nearest(std::array<double, 3> to, double within = INFINITY, const Filter &filter = {}) const {
        return detail::found(detail::make<Hit>(pick3d_nearest, raw_, to.data(), within, &filter));
    }
    Selection select(const Area &area) const {
        return Selection(detail::make<pick3d_selection>(pick3d_select, raw_, &area));
    }
    Selection overlap(const OverlapQuery &query) const {
        return Selection(detail::make<pick3d_selection>(pick3d_overlap, raw_, &query));
    }
};

class Ids : public detail::Handle<pick3d_ids, pick3d_ids_destroy> {
public:
    using Handle::Handle;

    std::optional<IdSample> nearest() const {
        const auto sample = detail::make<IdSample>(pick3d_ids_nearest, raw_);
        return sample.id != 0 ? std::optional(sample) : std::nullopt;
    }
    std::vector<uint32_t> distinct() const { return detail::list<uint32_t>(pick3d_ids_distinct, raw_); }
};

class Candidates : public detail::Handle<pick3d_candidates, pick3d_candidates_destroy> {
public:
    Candidates(const Scene &scene, const Region &region, const Filter &filter = {})
        : Handle(detail::make<pick3d_candidates>(pick3d_candidates_create, pick3d_scene(scene), &region, &filter)) {}

    std::vector<Candidate> list() const { return detail::list<Candidate>(pick3d_candidates_list, raw_); }
    std::optional<Hit> resolve(const Ids &ids) const {
        return detail::found(detail::make<Hit>(pick3d_candidates_resolve, raw_, pick3d_ids(ids)));
    }
};

class IdBuffer : public detail::Handle<pick3d_id_buffer, pick3d_id_buffer_destroy> {
public:
    explicit IdBuffer(pick3d_gl_loader loader, pick3d_id_format format = PICK3D_ID_FORMAT_RGBA8)
        : Handle(detail::make<pick3d_id_buffer>(pick3d_id_buffer_create, loader, format)) {}
    // For SDL 2's loader, which returns an object pointer. The cast through void (*)() is deliberate.
    explicit IdBuffer(void *(*loader)(const char *), pick3d_id_format format = PICK3D_ID_FORMAT_RGBA8)
        : IdBuffer(reinterpret_cast<pick3d_gl_loader>(reinterpret_cast<void (*)()>(loader)), format) {}

    // The vertex shader, then the fragment shader.
    std::array<const char *, 2> shaders() const {
        std::array<const char *, 2> sources{};
        check(pick3d_id_buffer_shaders(raw_, &sources[0], &sources[1]));
        return sources;
    }
    // Calls `draw_ids` with the target bound, and restores the state even if that throws.
    template <class Draw> void draw(const Region &region, Draw &&draw_ids) {
        check(pick3d_id_buffer_bind(raw_, &region));
        struct Bound {
            pick3d_id_buffer buffer;
            ~Bound() { pick3d_id_buffer_unbind(buffer); }
        } bound{raw_};
        draw_ids();
    }
    std::array<float, 16> crop() const {
        std::array<float, 16> matrix{};
        check(pick3d_id_buffer_crop(raw_, matrix.data()));
        return matrix;
    }
    std::array<float, 16> clip_from_object(Matrix transform) const {
        std::array<float, 16> matrix{};
        check(pick3d_id_buffer_clip_from_object(raw_, transform, matrix.data()));
        return matrix;
    }
    Ids read_now(const Region &region) { return Ids(detail::make<pick3d_ids>(pick3d_id_buffer_read_now, raw_, &region)); }
    uint64_t read(const Region &region) { return detail::make<uint64_t>(pick3d_id_buffer_read, raw_, &region); }
    std::optional<Ids> poll(uint64_t ticket) {
        const auto ids = detail::make<pick3d_ids>(pick3d_id_buffer_poll, raw_, ticket);
        return ids.id != 0 ? std::optional(Ids(ids)) : std::nullopt;
    }
};

class GlSelect : public detail::Handle<pick3d_gl_select, pick3d_gl_select_destroy> {
public:
    GlSelect() : Handle(detail::make<pick3d_gl_select>(pick3d_gl_select_create)) {}

    void set_pick_region(double x, double y, double width, double height, const int32_t viewport[4]) {
        check(pick3d_gl_select_set_pick_region(raw_, x, y, width, height, viewport));
    }
    void set_projection(Matrix matrix) { check(pick3d_gl_select_set_projection(raw_, matrix)); }
    void set_model_view(Matrix matrix) { check(pick3d_gl_select_set_model_view(raw_, matrix)); }
    void set_cull(uint32_t cull_face, uint32_t front_face) {
        check(pick3d_gl_select_set_cull(raw_, cull_face, front_face));
    }
    void set_depth_range(double near_depth, double far_depth) {
        check(pick3d_gl_select_set_depth_range(raw_, near_depth, far_depth));
    }
    void set_clip_plane(uint32_t index, const double *plane) {
        check(pick3d_gl_select_set_clip_plane(raw_, index, plane));
    }
    void init_names() { check(pick3d_gl_select_init_names(raw_)); }
    void push_name(uint32_t name) { check(pick3d_gl_select_push_name(raw_, name)); }
    void load_name(uint32_t name) { check(pick3d_gl_select_load_name(raw_, name)); }
    void pop_name() { check(pick3d_gl_select_pop_name(raw_)); }
    void draw(uint32_t mode, pick3d_vertices points, pick3d_indices corners = {}) {
        check(pick3d_gl_select_draw(raw_, mode, points, corners));
    }
    void begin(uint32_t mode) { check(pick3d_gl_select_begin(raw_, mode)); }
    void vertex(double x, double y, double z = 0) { check(pick3d_gl_select_vertex(raw_, x, y, z)); }
    void end() { check(pick3d_gl_select_end(raw_)); }
    // Returns what glRenderMode does. The pass is then over: make a new one for the next pick.
    int32_t finish(uint32_t *buffer, size_t capacity) {
        return detail::make<int32_t>(pick3d_gl_select_finish, release(), buffer, capacity);
    }
};

} // namespace pick3d

#endif // PICK3D_HPP
