#include "scene/shaded_mesh.h"

#include "look/material_parameters.h"

#include <QFile>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace thalweg {
namespace {

using namespace Qt3DCore;
using namespace Qt3DRender;

QByteArray shaderOf(const QStringList& files) {
    QByteArray source = "#version 430 core\n" + QByteArray::fromStdString(materialUniforms());
    for (const QString& name : files) {
        QFile file(":/shaders/" + name);
        file.open(QIODevice::ReadOnly);
        source += file.readAll();
    }
    return source;
}

/// Adds alpha blending that leaves the frame itself opaque.
void addBlending(QRenderPass& pass) {
    auto* fractions = new QBlendEquationArguments;
    fractions->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    fractions->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    fractions->setSourceAlpha(QBlendEquationArguments::Zero);
    fractions->setDestinationAlpha(QBlendEquationArguments::One);
    pass.addRenderState(fractions);
}

QEffect* effectOf(QRenderPass* pass, Covering covering) {
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(QDepthTest::Less);
    pass->addRenderState(depthTest);
    if (covering != Covering::Opaque) {
        addBlending(*pass);
    }
    if (covering == Covering::Veil) {
        pass->addRenderState(new QNoDepthMask);
    }

    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(4);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(pass);
    auto* effect = new QEffect;
    effect->addTechnique(technique);
    return effect;
}

template <typename Element>
QByteArray bytesOf(const std::vector<Element>& elements) {
    return {reinterpret_cast<const char*>(elements.data()),
            static_cast<qsizetype>(elements.size() * sizeof(Element))};
}

void addQuad(Triangles& triangles, const std::array<std::uint32_t, 4>& round) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        triangles.indices.push_back(round[corner]);
    }
}

void addSkirt(Triangles& triangles, std::uint32_t from, std::uint32_t to) {
    const auto foot = static_cast<std::uint32_t>(triangles.corners.size());
    for (const std::uint32_t top : {from, to}) {
        triangles.corners.push_back({triangles.corners[top][0], triangles.corners[top][1], 1});
    }
    addQuad(triangles, {to, from, foot, foot + 1});
}

} // namespace

Triangles plainGrid(int columns, int rows) {
    Triangles grid;
    const auto at = [&](int column, int row) -> std::uint32_t {
        return row * (columns + 1) + column;
    };
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            grid.corners.push_back({static_cast<float>(1.0 * column / columns),
                                    static_cast<float>(1.0 * row / rows), 0});
            if (row > 0 && column > 0) {
                addQuad(grid, {at(column - 1, row - 1), at(column - 1, row), at(column, row),
                               at(column, row - 1)});
            }
        }
    }
    return grid;
}

Triangles numberedQuads(std::size_t count) {
    Triangles quads;
    for (std::uint32_t first = 0; first < 4 * count; first += 4) {
        for (std::uint32_t corner = first; corner < first + 4; ++corner) {
            quads.corners.push_back({static_cast<float>(corner), 0, 0});
        }
        quads.indices.insert(quads.indices.end(),
                             {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return quads;
}

Triangles gridWithSkirt(int cells) {
    Triangles grid = plainGrid(cells, cells);
    const auto at = [&](int column, int row) -> std::uint32_t {
        return row * (cells + 1) + column;
    };
    for (int step = 0; cells > 1 && step < cells; ++step) {
        for (const int edge : {0, cells}) {
            addSkirt(grid, at(step, edge), at(step + 1, edge));
            addSkirt(grid, at(edge, step), at(edge, step + 1));
        }
    }
    return grid;
}

ShadedMesh::ShadedMesh(QEntity* scene, Covering covering)
    : program_(new QShaderProgram),
      pass_(new QRenderPass),
      renderer_(new QGeometryRenderer),
      corners_(new Qt3DCore::QBuffer(renderer_)),
      indices_(new Qt3DCore::QBuffer(renderer_)) {
    auto* geometry = new QGeometry;
    auto* corner = new QAttribute(corners_, "corner", QAttribute::Float, 3, 0);
    geometry->addAttribute(corner);
    geometry->setBoundingVolumePositionAttribute(corner);
    auto* index = new QAttribute(indices_, QAttribute::UnsignedInt, 1, 0);
    index->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(index);
    renderer_->setGeometry(geometry);
    auto* material = new QMaterial;
    pass_->setShaderProgram(program_);
    material->setEffect(effectOf(pass_, covering));
    auto* entity = new QEntity(scene);
    entity->addComponent(renderer_);
    entity->addComponent(material);
}

void ShadedMesh::setShaders(const QStringList& vertexFiles, const QStringList& fragmentFiles) {
    program_->setVertexShaderCode(shaderOf(vertexFiles));
    program_->setFragmentShaderCode(shaderOf(fragmentFiles));
}

void ShadedMesh::setTriangles(const Triangles& triangles) {
    corners_->setData(bytesOf(triangles.corners));
    indices_->setData(bytesOf(triangles.indices));
    renderer_->setVertexCount(static_cast<int>(triangles.indices.size()));
}

void ShadedMesh::setInstanceCount(std::size_t count) {
    renderer_->setInstanceCount(static_cast<int>(count));
    // Qt3D would still gather and send every uniform of a mesh that draws nothing.
    renderer_->setEnabled(count > 0);
}

void ShadedMesh::showBothSides() {
    auto* culling = new QCullFace;
    culling->setMode(QCullFace::NoCulling);
    pass_->addRenderState(culling);
}

} // namespace thalweg
