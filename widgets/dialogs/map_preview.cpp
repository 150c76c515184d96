#include "dialogs/map_preview.h"

#include "geometry/polyline.h"
#include "gis/map_image.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "support/qt_text.h"
#include "support/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace thalweg {
namespace {

constexpr double shortestArrowedPixels = 45;

Window windowAround(const Box& box, QSize size) {
    const double pixelSize =
        1.1 * std::max({box.size().x / size.width(), box.size().y / size.height(), 1e-3});
    const Point corner = box.centre() + Point{-0.5 * size.width(), 0.5 * size.height()} * pixelSize;
    return {corner, pixelSize, size.width(), size.height()};
}

void shadeRelief(QImage& image, const Raster& heights, double pixelSize) {
    for (int row = 1; row + 1 < heights.rows; ++row) {
        for (int column = 1; column + 1 < heights.columns; ++column) {
            // Lit from the north-west.
            const double rise = heights.at(column + 1, row + 1) - heights.at(column - 1, row - 1);
            if (!std::isnan(rise)) {
                const double light = 1 + 0.55 * std::tanh(rise / pixelSize);
                image.setPixel(column, row,
                               qRgb(qRound(78 * light), qRound(84 * light), qRound(74 * light)));
            }
        }
    }
}

QPolygonF pixelsOf(const Polyline& points, const Window& window) {
    QPolygonF pixels;
    for (const Point point : points) {
        pixels.append(toQt(window.toPixels(point)));
    }
    return pixels;
}

void drawArrow(QPainter& painter, const Reach& reach, const Window& window) {
    const Anchor middle = anchorOf(reach);
    if (middle.length > shortestArrowedPixels * window.pixelSize) {
        const Point ahead = unit(middle.heading) * (6 * window.pixelSize);
        const Point tail = middle.point - ahead;
        painter.drawPolygon(
            pixelsOf({middle.point + ahead, tail + leftOf(ahead) * 0.8, tail - leftOf(ahead) * 0.8},
                     window));
    }
}

void drawRivers(QPainter& painter, const RiverData& rivers, const Window& window) {
    for (const auto& area : rivers.network().areas) {
        QPainterPath shape;
        for (const Ring& ring : area->polygon) {
            shape.addPolygon(pixelsOf(ring, window));
        }
        painter.fillPath(shape, colours::water.darker(150));
    }
    const bool isCrowded = rivers.network().reaches.size() > 2000;
    for (const auto& reach : rivers.network().reaches) {
        painter.setPen(QPen(reach->culvert ? colours::dimText : colours::water, isCrowded ? 0 : 2));
        painter.drawPolyline(pixelsOf(reach->points, window));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    for (const auto& reach : rivers.network().reaches) {
        drawArrow(painter, *reach, window);
    }
    painter.setBrush(colours::selected);
    for (const Problem& problem : rivers.record().problems) {
        if (!problem.repaired) {
            painter.drawEllipse(toQt(window.toPixels(problem.location)), 3.5, 3.5);
        }
    }
}

} // namespace

QImage sketchMap(const Document& document, QSize size) {
    const Crs crs = Crs::parse(document.crs);
    const Node* terrain = activeNode(document, terrainNode());
    const auto dem = terrain != nullptr ? openDem(demOf(*terrain), crs) : nullptr;
    std::optional<MapImage> picture;
    for (const Node& node : document.nodes) {
        if (node.type == &imageNode() && !node.get<Paths>("file").empty()) {
            picture.emplace(node.get<Paths>("file").front(), crs);
        }
    }
    Box box = boundsOf(riversOf(document).network());
    box = box.empty() && dem ? dem->bounds() : box;
    box = box.empty() && picture ? picture->bounds() : box;
    const Window window = windowAround(box, size);

    QImage image(size, QImage::Format_RGB32);
    image.fill(colours::well);
    if (dem) {
        shadeRelief(image, dem->read(window), window.pixelSize);
    }
    QPainter painter(&image);
    if (picture) {
        const std::vector<std::uint8_t> bytes = picture->read(window);
        painter.drawImage(
            0, 0, QImage(bytes.data(), size.width(), size.height(), QImage::Format_RGBA8888));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    drawRivers(painter, riversOf(document), window);
    painter.end();
    return image;
}

} // namespace thalweg
