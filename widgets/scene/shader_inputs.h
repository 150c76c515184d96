#pragma once

#include "base/point.h"

#include <QVariant>

#include <QVector3D>
#include <array>
#include <map>
#include <span>

namespace Qt3DCore {
class QBuffer;
} // namespace Qt3DCore
namespace Qt3DRender {
class QParameter;
class QTechniqueFilter;
} // namespace Qt3DRender

namespace thalweg {

using Vec4 = std::array<float, 4>;

inline Vec4 toVec4(Point point, double third, double fourth) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(third),
            static_cast<float>(fourth)};
}

// Uniforms take Qt's vectors.

inline QVector3D toVector3D(Point point, double third) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(third)};
}

/// Uniforms and blocks, by name, for every shader that declares them.
class ShaderInputs {
public:
    explicit ShaderInputs(Qt3DRender::QTechniqueFilter* holder) : holder_(holder) {}

    /// Qt 6.4 leaks a value of over 16 floats whenever it changes, so such values go in blocks.
    void set(const QString& name, const QVariant& value);
    void set(const QString& name, Point point);

    template <typename Element>
    void setBlock(const QString& name, const std::vector<Element>& elements) {
        setBytes(name, std::as_bytes(std::span(elements)));
    }

private:
    void setBytes(const QString& name, std::span<const std::byte> bytes);

    Qt3DRender::QTechniqueFilter* holder_;
    std::map<QString, Qt3DRender::QParameter*> parameters_;
    std::map<QString, Qt3DCore::QBuffer*> buffers_;
};

} // namespace thalweg
