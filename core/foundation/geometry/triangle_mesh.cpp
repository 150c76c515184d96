// Delaunay refinement after Chew (1989), with the boundary left as it is: neighbouring meshes then
// share the vertices of their common edge.

#include "geometry/triangle_mesh.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/hilbert_sort.h>
#include <CGAL/property_map.h>

#include <deque>

namespace thalweg {
namespace {

struct VertexState {
    int number = -1;
    double spacing = infinity; ///< The edge length wanted here.
};

struct FaceState {
    bool seen = false;
    bool inside = false;
};

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using FaceBase = CGAL::Constrained_triangulation_face_base_2<
    Kernel, CGAL::Triangulation_face_base_with_info_2<FaceState, Kernel>>;
using VertexBase = CGAL::Triangulation_vertex_base_with_info_2<VertexState, Kernel>;
using Triangulation = CGAL::Constrained_Delaunay_triangulation_2<
    Kernel, CGAL::Triangulation_data_structure_2<VertexBase, FaceBase>, CGAL::Exact_predicates_tag>;
using Face = Triangulation::Face_handle;
using Vertex = Triangulation::Vertex_handle;

/// A triangle is split when its circumradius passes this fraction of the spacing.
constexpr double largestRadius = 0.8;
/// A new vertex keeps this fraction of a boundary edge's length away from that edge.
constexpr double boundaryClearance = 0.35;
constexpr std::size_t mostVerticesInOrder = 500;

Point positionOf(Vertex vertex) {
    return {vertex->point().x(), vertex->point().y()};
}

Segment sideOf(Face face, int side) {
    return {positionOf(face->vertex(Triangulation::ccw(side))),
            positionOf(face->vertex(Triangulation::cw(side)))};
}

class Mesher {
public:
    Mesher(const std::vector<Ring>& rings, const FinePoints& inner) {
        for (const Ring& ring : rings) {
            addRing(ring);
        }
        for (const Point point : inner.points) {
            addVertex(point)->info().spacing = inner.spacing;
        }
        if (triangulation_.dimension() == 2) {
            markInside();
        }
    }

    void refine(double longestEdge, double grading) {
        longestEdge_ = longestEdge;
        grading_ = grading;
        for (const Face face : triangulation_.finite_face_handles()) {
            enqueue(face);
        }
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const auto [first, second, third] = waiting_.front();
            Face face;
            if (triangulation_.is_face(first, second, third, face)) {
                splitIfLarge(face);
            }
        }
    }

    TriangleMesh finish() {
        using Placed = std::pair<Kernel::Point_2, Triangle>;
        std::vector<Placed> placed;
        for (const Face face : triangulation_.finite_face_handles()) {
            if (face->info().inside) {
                placed.emplace_back(CGAL::centroid(triangulation_.triangle(face)),
                                    Triangle{number(face->vertex(0)), number(face->vertex(1)),
                                             number(face->vertex(2))});
            }
        }
        using Traits =
            CGAL::Spatial_sort_traits_adapter_2<Kernel, CGAL::First_of_pair_property_map<Placed>>;
        // CGAL reads the first item even of an empty range.
        if (!placed.empty()) {
            CGAL::hilbert_sort(placed.begin(), placed.end(), Traits(),
                               CGAL::Hilbert_sort_middle_policy());
        }
        mesh_.triangles.resize(placed.size());
        std::ranges::transform(placed, mesh_.triangles.begin(), &Placed::second);
        return std::move(mesh_);
    }

private:
    Vertex addVertex(Point point) {
        last_ =
            triangulation_.insert({point.x, point.y}, last_ == Vertex() ? Face() : last_->face());
        last_->info().number = static_cast<int>(mesh_.vertices.size());
        mesh_.vertices.push_back(point);
        return last_;
    }

    int number(Vertex vertex) {
        if (vertex->info().number < 0) {
            vertex->info().number = static_cast<int>(mesh_.vertices.size());
            mesh_.vertices.push_back(positionOf(vertex));
        }
        return vertex->info().number;
    }

    /// Inserted in order, each vertex of a long straight shore flips an edge for every vertex
    /// opposite. CGAL inserts a range in an order that avoids this.
    void addShuffled(const Ring& ring) {
        std::vector<Kernel::Point_2> points;
        points.reserve(ring.size());
        for (const Point point : ring) {
            points.emplace_back(point.x, point.y);
        }
        triangulation_.insert(points.begin(), points.end());
    }

    void addRing(const Ring& ring) {
        if (ring.size() > mostVerticesInOrder) {
            addShuffled(ring);
        }
        std::vector<Vertex> vertices;
        for (int index = 0; index < std::ssize(ring); ++index) {
            vertices.push_back(addVertex(ring[index]));
            last_->info().spacing =
                (edgeOf(ring, index - 1).length() + edgeOf(ring, index).length()) / 2;
        }
        for (int index = 0; index < std::ssize(ring); ++index) {
            if (vertices[index] != around(vertices, index + 1)) {
                triangulation_.insert_constraint(vertices[index], around(vertices, index + 1));
            }
        }
    }

    void markInside() {
        std::vector<Face> pending{triangulation_.infinite_face()};
        pending.back()->info().seen = true;
        while (!pending.empty()) {
            const Face face = pending.back();
            pending.pop_back();
            for (int side = 0; side < 3; ++side) {
                const Face neighbour = face->neighbor(side);
                if (!neighbour->info().seen) {
                    const bool inside = face->info().inside != face->is_constrained(side);
                    neighbour->info() = {true, inside && !triangulation_.is_infinite(neighbour)};
                    pending.push_back(neighbour);
                }
            }
        }
    }

    void enqueue(Face face) {
        if (face->info().inside) {
            waiting_.push_back({face->vertex(0), face->vertex(1), face->vertex(2)});
        }
    }

    /// The face that holds a point, unless the walk there would cross the boundary.
    static Face walkTo(Face face, Point target) {
        constexpr int mostSteps = 64;
        for (int step = 0; step < mostSteps; ++step) {
            int exit = -1;
            for (int side = 0; side < 3; ++side) {
                const Segment edge = sideOf(face, side);
                if (cross(edge.vector(), target - edge.start) < 0 &&
                    (exit < 0 || !face->is_constrained(side))) {
                    exit = side;
                }
            }
            if (exit < 0 || face->is_constrained(exit)) {
                return exit < 0 ? face : Face();
            }
            face = face->neighbor(exit);
        }
        return {};
    }

    /// The spacing that a new vertex would have, unless it would crowd its neighbours.
    std::optional<double> spacingAt(Point point, Face holder) const {
        std::vector<Triangulation::Edge> cavity;
        triangulation_.get_boundary_of_conflicts({point.x, point.y}, std::back_inserter(cavity),
                                                 holder);
        double spacing = longestEdge_;
        double nearest = infinity;
        for (const auto& [face, side] : cavity) {
            const Segment edge = sideOf(face, side);
            if (face->is_constrained(side) &&
                edge.distanceTo(point) < boundaryClearance * edge.length()) {
                return std::nullopt;
            }
            const double apart = distance(point, edge.start);
            const double wanted = face->vertex(Triangulation::ccw(side))->info().spacing;
            spacing = std::min(spacing, wanted + grading_ * apart);
            nearest = std::min(nearest, apart);
        }
        return nearest > spacing / 2 ? std::optional(spacing) : std::nullopt;
    }

    void splitIfLarge(Face face) {
        const Point corner = positionOf(face->vertex(0));
        const Point second = positionOf(face->vertex(1)) - corner;
        const Point third = positionOf(face->vertex(2)) - corner;
        const Point toCentre = leftOf(second * dot(third, third) - third * dot(second, second)) /
                               (2 * cross(second, third));
        const double radius = norm(toCentre);
        const double finest =
            std::min({face->vertex(0)->info().spacing, face->vertex(1)->info().spacing,
                      face->vertex(2)->info().spacing});
        if (!std::isfinite(radius) ||
            radius <= largestRadius * std::min(finest + grading_ * radius, longestEdge_)) {
            return;
        }
        const Point centre = corner + toCentre;
        const Face holder = walkTo(face, centre);
        const auto spacing = holder == Face() ? std::nullopt : spacingAt(centre, holder);
        if (spacing) {
            insertInner(centre, holder, *spacing);
        }
    }

    void insertInner(Point point, Face holder, double spacing) {
        const Vertex vertex = triangulation_.insert({point.x, point.y}, holder);
        vertex->info().spacing = spacing;
        auto face = triangulation_.incident_faces(vertex);
        const auto first = face;
        do {
            face->info().inside = true;
            enqueue(face);
        } while (++face != first);
    }

    Triangulation triangulation_;
    double longestEdge_ = infinity;
    double grading_ = usualGrading;
    Vertex last_;
    TriangleMesh mesh_;
    std::deque<std::array<Vertex, 3>> waiting_;
};

} // namespace

TriangleMesh triangulate(const std::vector<Ring>& rings, const std::vector<Point>& innerPoints) {
    return Mesher(rings, {innerPoints}).finish();
}

TriangleMesh gradedMesh(const std::vector<Ring>& rings, double longestEdge, const FinePoints& fine,
                        double grading) {
    Mesher mesher(rings, fine);
    mesher.refine(longestEdge, grading);
    return mesher.finish();
}

} // namespace thalweg
