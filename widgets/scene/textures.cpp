#include "scene/textures.h"

#include "preview/tile_set.h"
#include <QOpenGLTexture>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageData>

namespace thalweg {

using Qt3DRender::QAbstractTexture;

QAbstractTexture* makeRepeatingTexture(Qt3DCore::QNode* owner, int side, int pages) {
    QAbstractTexture* texture = nullptr;
    if (pages > 1) {
        texture = new Qt3DRender::QTexture2DArray(owner);
    } else {
        texture = new Qt3DRender::QTexture2D(owner);
    }
    texture->setFormat(QAbstractTexture::RGBA8_UNorm);
    texture->setSize(side, side);
    texture->setLayers(pages);
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(QAbstractTexture::LinearMipMapLinear);
    texture->setMagnificationFilter(QAbstractTexture::Linear);
    texture->setWrapMode(Qt3DRender::QTextureWrapMode(Qt3DRender::QTextureWrapMode::Repeat));
    return texture;
}

void uploadPage(QAbstractTexture& texture, int page, std::span<const std::byte> pixels) {
    const bool isFloat = texture.format() == QAbstractTexture::RGBA32F;
    const auto image = Qt3DRender::QTextureImageDataPtr::create();
    image->setTarget(QOpenGLTexture::Target2D);
    image->setWidth(texture.width());
    image->setHeight(texture.height());
    image->setDepth(1);
    image->setLayers(1);
    image->setFaces(1);
    image->setMipLevels(1);
    image->setFormat(isFloat ? QOpenGLTexture::RGBA32F : QOpenGLTexture::RGBA8_UNorm);
    image->setPixelFormat(QOpenGLTexture::RGBA);
    image->setPixelType(isFloat ? QOpenGLTexture::Float32 : QOpenGLTexture::UInt8);
    image->setData({reinterpret_cast<const char*>(pixels.data()), std::ssize(pixels)},
                   isFloat ? sizeof(Texel) : 4);

    Qt3DRender::QTextureDataUpdate update;
    update.setLayer(page);
    update.setData(image);
    texture.updateData(update);
}

QAbstractTexture* textureOfImages(Qt3DCore::QNode* owner,
                                  const std::vector<const TilingImage*>& images) {
    QAbstractTexture* texture =
        makeRepeatingTexture(owner, images.front()->side, static_cast<int>(images.size()));
    for (int page = 0; page < std::ssize(images); ++page) {
        uploadPage(*texture, page, std::as_bytes(std::span(images[page]->pixels)));
    }
    return texture;
}

} // namespace thalweg
