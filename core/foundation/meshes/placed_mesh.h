#pragma once

#include "base/box.h"
#include "base/hash.h"
#include "base/vector3.h"

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace thalweg {

/// A linear map, given by where it takes x, y and z.
struct Basis {
    Vector3 operator()(Vector3 own) const {
        return axes[0] * own.x + axes[1] * own.y + axes[2] * own.z;
    }
    /// Returns the map that applies `inner` first.
    Basis operator*(const Basis& inner) const {
        return {{(*this)(inner.axes[0]), (*this)(inner.axes[1]), (*this)(inner.axes[2])}};
    }
    /// It is negative for a map that mirrors.
    float determinant() const { return dot(axes[0], cross(axes[1], axes[2])); }
    /// Returns the map for a surface's normals, whose results are still to be normalised.
    Basis forNormals() const;

    /// Returns a map that scales along x, y and z, and then turns x about z to a direction.
    static Basis scaledAndTurned(Vector3 scales, Point direction);

    std::array<Vector3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

using MeshTriangles = std::vector<std::array<int, 3>>;

/// A user's mesh, in the axes and the unit of its file. It may be open and untidy.
struct MeshAsset {
    /// Works out the last three members from the others.
    void finish();
    std::size_t bytes() const;

    std::string name;
    std::string fileName;
    std::vector<Vector3> positions;
    std::vector<Vector3> normals;
    std::vector<Vector3> colours;           ///< They are linear.
    std::vector<std::vector<Point>> uvSets; ///< V runs up the image.
    MeshTriangles triangles;

    Vector3 low;
    Vector3 high;
    Key key = 0;
};

/// The space that a mesh takes up on the map.
struct MeshBounds {
    Box plan;
    double bottom = infinity;
    double top = -infinity;

    Vector3 size() const;
};

/// One instance of an asset on the map.
struct PlacedMesh {
    Point placeOf(int vertex) const {
        const Vector3 offset = basis(asset->positions[vertex]);
        return position + Point{offset.x, offset.y};
    }
    double heightOf(int vertex) const { return height + basis(asset->positions[vertex]).z; }
    std::array<Point, 3> planOf(const std::array<int, 3>& triangle) const {
        return {placeOf(triangle[0]), placeOf(triangle[1]), placeOf(triangle[2])};
    }
    /// The bounds are loose if the asset is turned.
    MeshBounds bounds() const;
    Key key() const { return hashOf(asset->key, basis, position, height); }

    /// Returns the instance stretched to a size and turned to a direction. The middle of its base
    /// is then at `foot` and `bottom`.
    PlacedMesh fittedTo(Vector3 size, Point direction, Point foot, double bottom) const;

    std::shared_ptr<const MeshAsset> asset;
    Basis basis; ///< It gives metres east, north and up.
    Point position;
    double height = 0;
};

/// Returns instances as one asset, relative to the map's (0, 0) and in the map's axes.
MeshAsset joinedAsset(const std::vector<PlacedMesh>& instances);

} // namespace thalweg
