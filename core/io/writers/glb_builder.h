#pragma once

#include "writers/model.h"

namespace thalweg {

/// Builds a binary glTF file. Its functions return the index of what they add.
class GlbBuilder {
public:
    std::size_t append(const char* list, Json item);
    std::size_t addMaterial(const char* name, const std::array<double, 4>& colour,
                            double roughness);
    std::size_t addTexture(const QByteArray& png);
    std::size_t addMesh(const Mesh& mesh, std::size_t material);
    /// Adds a node at the top of the scene.
    std::size_t addNode(Json node);

    /// Adds an accessor with its minimum and maximum, which positions and times must have.
    template <std::size_t Components>
    std::size_t addVectors(const std::vector<std::array<float, Components>>& vectors) {
        const std::size_t number = addFloats(bytesOf(std::span(vectors)), Components);
        for (std::size_t axis = 0; axis < Components; ++axis) {
            const auto [low, high] =
                std::ranges::minmax(vectors, {}, [&](const auto& vector) { return vector[axis]; });
            json["accessors"][number]["min"].push_back(low[axis]);
            json["accessors"][number]["max"].push_back(high[axis]);
        }
        return number;
    }

    QByteArray finish();

    Json json{{"asset", {{"version", "2.0"}, {"generator", "Thalweg"}}}, {"scene", 0}};

private:
    std::size_t addView(const QByteArray& bytes);
    std::size_t addFloats(const QByteArray& bytes, std::size_t components);
    void setTarget(std::size_t accessor, int target);

    QByteArray data_;
};

} // namespace thalweg
