#pragma once

#include "look/tiling_image.h"

#include <cstddef>
#include <span>

namespace Qt3DCore {
class QNode;
}
namespace Qt3DRender {
class QAbstractTexture;
}

namespace thalweg {

/// Makes a texture of bytes with mipmaps, that tiles. Several pages make an array.
Qt3DRender::QAbstractTexture* makeRepeatingTexture(Qt3DCore::QNode* owner, int side, int pages);
/// Makes one with a page for each image. They must all have the same side.
Qt3DRender::QAbstractTexture* textureOfImages(Qt3DCore::QNode* owner,
                                              const std::vector<const TilingImage*>& images);

/// Writes a square of four-channel pixels to a page of a texture.
void uploadPage(Qt3DRender::QAbstractTexture& texture, int page, std::span<const std::byte> pixels);

} // namespace thalweg
