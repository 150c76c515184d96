// All edges go into one exact constrained triangulation. They cut the plane into regions, and one
// point of each region decides whether it belongs to the result.

#include "geometry/overlay.h"

#include "geometry/box_index.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>

#include <functional>
#include <map>
#include <ranges>

namespace thalweg {
namespace {

struct FaceState {
    bool seen = false;
    bool inside = false;
    std::array<bool, 3> traced{};
};

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using FaceBase = CGAL::Constrained_triangulation_face_base_2<
    Kernel, CGAL::Triangulation_face_base_with_info_2<FaceState, Kernel>>;
using Structure =
    CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_2<Kernel>, FaceBase>;
using Triangulation =
    CGAL::Constrained_Delaunay_triangulation_2<Kernel, Structure, CGAL::Exact_intersections_tag>;
using Face = Triangulation::Face_handle;
using Membership = std::function<bool(Point)>;

/// Rounding a crossing to doubles can leave it this close to a neighbour.
constexpr double coincidentMetres = 1e-6;

Point cornerOf(Face face, int corner) {
    const auto& point = face->vertex(corner)->point();
    return {CGAL::to_double(point.x()), CGAL::to_double(point.y())};
}

/// Inserted in order, each vertex of a long shore flips an edge for many before it. CGAL inserts a
/// range in an order that avoids this.
void insertShuffled(Triangulation& triangulation, const std::vector<Polygon>& shapes) {
    constexpr std::size_t mostInOrder = 1000;
    std::vector<Kernel::Point_2> points;
    for (const Ring& ring : shapes | std::views::join) {
        for (const Point point :
             ring.size() > mostInOrder ? std::span(ring) : std::span<const Point>()) {
            points.emplace_back(point.x, point.y);
        }
    }
    triangulation.insert(points.begin(), points.end());
}

void insertRing(Triangulation& triangulation, const Ring& ring) {
    std::vector<Triangulation::Vertex_handle> vertices;
    for (const Point point : ring) {
        const Face hint = vertices.empty() ? Face() : vertices.back()->face();
        vertices.push_back(triangulation.insert({point.x, point.y}, hint));
    }
    for (int index = 0; index < std::ssize(vertices); ++index) {
        if (vertices[index] != around(vertices, index + 1)) {
            triangulation.insert_constraint(vertices[index], around(vertices, index + 1));
        }
    }
}

std::vector<Face> floodRegion(Face start) {
    std::vector<Face> region{start};
    start->info().seen = true;
    for (std::size_t next = 0; next < region.size(); ++next) {
        const Face face = region[next];
        for (int side = 0; side < 3; ++side) {
            const Face neighbour = face->neighbor(side);
            if (!face->is_constrained(side) && !neighbour->info().seen) {
                neighbour->info().seen = true;
                region.push_back(neighbour);
            }
        }
    }
    return region;
}

void classifyRegions(Triangulation& triangulation, const Membership& isInside) {
    const auto area = [](Face face) {
        return cross(cornerOf(face, 1) - cornerOf(face, 0), cornerOf(face, 2) - cornerOf(face, 0));
    };
    floodRegion(triangulation.infinite_face());
    for (const Face face : triangulation.finite_face_handles()) {
        if (face->info().seen) {
            continue;
        }
        const std::vector<Face> region = floodRegion(face);
        const Face largest = std::ranges::max(region, {}, area);
        const bool inside =
            isInside((cornerOf(largest, 0) + cornerOf(largest, 1) + cornerOf(largest, 2)) / 3);
        for (const Face member : region) {
            member->info().inside = inside;
        }
    }
}

Ring traceRing(Face face, int side) {
    Ring ring;
    while (!face->info().traced[side]) {
        face->info().traced[side] = true;
        const Point corner = cornerOf(face, Triangulation::ccw(side));
        if (ring.empty() || distance(ring.back(), corner) > coincidentMetres) {
            ring.push_back(corner);
        }
        const auto pivot = face->vertex(Triangulation::cw(side));
        side = Triangulation::ccw(side);
        while (face->neighbor(side)->info().inside) {
            face = face->neighbor(side);
            side = Triangulation::cw(face->index(pivot));
        }
    }
    if (distance(ring.front(), ring.back()) <= coincidentMetres) {
        ring.pop_back();
    }
    // The triangulation's own order must not show in the result.
    std::ranges::rotate(ring, std::ranges::min_element(ring));
    return ring;
}

/// Where rings touch at a point, draws each back a little into its own inside.
void separatePinches(std::vector<Ring>& rings) {
    constexpr double fractionOfEdge = 1e-2;
    std::map<Point, int> visits;
    for (const Ring& ring : rings) {
        for (const Point point : ring) {
            ++visits[point];
        }
    }
    for (Ring& ring : rings) {
        const Ring original = ring;
        for (int index = 0; index < std::ssize(ring); ++index) {
            if (visits[original[index]] > 1) {
                const Segment before = edgeOf(original, index - 1);
                const Segment after = edgeOf(original, index);
                const Point inward = unit(leftOf(unit(before.vector()) + unit(after.vector())));
                ring[index] +=
                    inward * (fractionOfEdge * std::min(before.length(), after.length()));
            }
        }
    }
}

std::vector<Polygon> overlay(const std::vector<Polygon>& shapes, const Membership& isInside,
                             double leastArea) {
    Triangulation triangulation;
    insertShuffled(triangulation, shapes);
    for (const Polygon& shape : shapes) {
        for (const Ring& ring : shape) {
            insertRing(triangulation, ring);
        }
    }
    if (triangulation.dimension() < 2) {
        return {};
    }
    classifyRegions(triangulation, isInside);
    std::vector<Ring> rings;
    for (const Face face : triangulation.finite_face_handles()) {
        for (int side = 0; side < 3 && face->info().inside; ++side) {
            if (!face->neighbor(side)->info().inside && !face->info().traced[side]) {
                rings.push_back(traceRing(face, side));
            }
        }
    }
    std::erase_if(rings, [&](const Ring& ring) { return std::abs(signedArea(ring)) <= leastArea; });
    std::ranges::sort(rings);
    separatePinches(rings);
    return nestRings(std::move(rings));
}

/// The shapes must outlive the result.
Membership inAnyOf(std::span<const Polygon> shapes) {
    std::vector<Box> boxes(shapes.size());
    std::ranges::transform(shapes, boxes.begin(),
                           [](const Polygon& shape) { return boundsOf(shape.front()); });
    return [shapes, index = BoxIndex(boxes)](Point point) {
        return std::ranges::any_of(index.touching({point, point}),
                                   [&](int shape) { return contains(shapes[shape], point); });
    };
}

} // namespace

std::vector<Polygon> unite(const std::vector<Polygon>& shapes, double leastArea) {
    return overlay(shapes, inAnyOf(shapes), leastArea);
}

std::vector<Polygon> subtract(const Polygon& shape, std::vector<Polygon> others, double leastArea) {
    others.push_back(shape);
    const Membership inOthers = inAnyOf(std::span(others).first(others.size() - 1));
    return overlay(
        others, [&](Point point) { return !inOthers(point) && contains(shape, point); }, leastArea);
}

std::vector<Polygon> intersect(const Polygon& shape, const Polygon& limit, double leastArea) {
    const auto inBoth = [&](Point point) {
        return contains(limit, point) && contains(shape, point);
    };
    return overlay({shape, limit}, inBoth, leastArea);
}

} // namespace thalweg
