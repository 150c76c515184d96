#pragma once

#include <QStringList>

#include <array>
#include <vector>

namespace Qt3DCore {
class QBuffer;
class QEntity;
} // namespace Qt3DCore
namespace Qt3DRender {
class QGeometryRenderer;
class QRenderPass;
class QShaderProgram;
} // namespace Qt3DRender

namespace thalweg {

struct Triangles {
    std::vector<std::array<float, 3>> corners; ///< The vertex shader's `corner`.
    std::vector<std::uint32_t> indices;
};

/// The unit square. It faces a viewer for whom its columns run right and its rows down.
Triangles plainGrid(int columns, int rows);
/// Quads of four vertices each, whose `corner` has only the vertex's number.
Triangles numberedQuads(std::size_t count);
/// The unit square as a grid. With more than one cell, it has a skirt whose foot has z = 1.
Triangles gridWithSkirt(int cells);

/// A blended mesh belongs in a layer drawn after the scene. A veil hides nothing behind it.
enum class Covering { Opaque, Blended, Veil };

/// One draw call in a Qt3D scene, which owns its nodes.
class ShadedMesh {
public:
    explicit ShadedMesh(Qt3DCore::QEntity* scene, Covering covering = Covering::Opaque);

    /// Each list names files in the shaders folder, which are joined in order after the material's
    /// parameters.
    void setShaders(const QStringList& vertexFiles, const QStringList& fragmentFiles);
    void setTriangles(const Triangles& triangles);
    void setInstanceCount(std::size_t count);
    void showBothSides();

private:
    Qt3DRender::QShaderProgram* program_;
    Qt3DRender::QRenderPass* pass_;
    Qt3DRender::QGeometryRenderer* renderer_;
    Qt3DCore::QBuffer* corners_;
    Qt3DCore::QBuffer* indices_;
};

} // namespace thalweg
