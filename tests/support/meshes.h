#pragma once

// Meshes, and their files as other programs write them.

#include "base/vector3.h"
#include "geometry/polygon.h"

#include <functional>
#include <map>
#include <string>

namespace thalweg {

/// Its points are metres east, north and up.
struct TestMesh {
    void append(const TestMesh& other);

    std::vector<Vector3> points;
    std::vector<std::array<int, 3>> triangles;
    std::vector<Point> uvs;
};

TestMesh blockOf(const Box& plan, double bottom, double top);
TestMesh ballOf(Vector3 centre, float radius);
/// `pointAt` and `uvAt` are given two fractions, from 0 to 1.
TestMesh sheetOf(int columns, int rows, const std::function<Vector3(Point)>& pointAt,
                 const std::function<Point(Point)>& uvAt = {});

/// It has Y up, and an object for each name.
std::string objOf(const std::map<std::string, TestMesh>& objects);
// These have Z up. The STL is binary.
std::string plyOf(const TestMesh& mesh);
std::string stlOf(const TestMesh& mesh);

} // namespace thalweg
