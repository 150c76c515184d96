#pragma once

#include <cstddef>
#include <span>

namespace Qt3DCore {
class QNode;
}
namespace Qt3DRender {
class QAbstractTexture;
}

namespace thalweg {

/// Makes a texture of bytes with mipmaps, for noise or ripples. Several pages make an array.
Qt3DRender::QAbstractTexture* makeRepeatingTexture(Qt3DCore::QNode* owner, int pages,
                                                   bool isSoftware);

/// Writes a square of four-channel pixels to a page of a texture.
void uploadPage(Qt3DRender::QAbstractTexture& texture, int page, std::span<const std::byte> pixels);

} // namespace thalweg
