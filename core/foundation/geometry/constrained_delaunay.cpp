#include "geometry/constrained_delaunay.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/property_map.h>
#include <CGAL/spatial_sort.h>

namespace thalweg {
namespace {

struct PointNumber {
    int value = std::numeric_limits<int>::max();
};

using Predicates = CGAL::Exact_predicates_inexact_constructions_kernel;
using HullTriangulation = CGAL::Constrained_Delaunay_triangulation_2<
    Predicates,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<PointNumber, Predicates>,
        CGAL::Constrained_triangulation_face_base_2<Predicates>>,
    CGAL::No_constraint_intersection_requiring_constructions_tag>;

/// Returns the vertex of each point.
std::vector<HullTriangulation::Vertex_handle> insertPoints(std::span<const Point> points,
                                                           HullTriangulation& triangulation) {
    using Numbered = std::pair<Predicates::Point_2, int>;
    std::vector<Numbered> numbered;
    numbered.reserve(points.size());
    for (const Point point : points) {
        numbered.emplace_back(Predicates::Point_2(point.x, point.y), numbered.size());
    }
    CGAL::spatial_sort(
        numbered.begin(), numbered.end(),
        CGAL::Spatial_sort_traits_adapter_2<Predicates,
                                            CGAL::First_of_pair_property_map<Numbered>>());
    std::vector<HullTriangulation::Vertex_handle> vertices(points.size());
    HullTriangulation::Face_handle near;
    for (const auto& [point, number] : numbered) {
        const auto vertex = vertices[number] = triangulation.insert(point, near);
        vertex->info().value = std::min(vertex->info().value, number);
        near = vertex->face();
    }
    return vertices;
}

} // namespace

std::vector<Triangle> constrainedDelaunay(std::span<const Point> points,
                                          std::span<const std::array<int, 2>> edges) {
    HullTriangulation triangulation;
    const auto vertices = insertPoints(points, triangulation);
    for (const auto& [from, to] : edges) {
        try {
            if (vertices[from] != vertices[to]) {
                triangulation.insert_constraint(vertices[from], vertices[to]);
            }
        } catch (const HullTriangulation::Intersection_of_constraints_exception&) {
            // CGAL finds the crossing before it changes any triangle.
        }
    }
    std::vector<Triangle> triangles;
    triangles.reserve(triangulation.number_of_faces());
    for (const auto face : triangulation.finite_face_handles()) {
        triangles.push_back({face->vertex(0)->info().value, face->vertex(1)->info().value,
                             face->vertex(2)->info().value});
    }
    return triangles;
}

} // namespace thalweg
