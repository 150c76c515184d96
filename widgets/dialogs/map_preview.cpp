#include "dialogs/map_preview.h"

#include "geometry/polyline.h"
#include "gis/map_image.h"
#include "meshes/from_above.h"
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

void shadeRelief(QImage& image, const Raster& heights, double pixelSize,
                 QColor colour = {78, 84, 74}) {
    for (int row = 1; row + 1 < heights.rows; ++row) {
        for (int column = 1; column + 1 < heights.columns; ++column) {
            // Lit from the north-west.
            const double rise = heights.at(column + 1, row + 1) - heights.at(column - 1, row - 1);
            if (!std::isnan(rise)) {
                const double light = 1 + 0.55 * std::tanh(rise / pixelSize);
                image.setPixel(column, row,
                               qRgb(qRound(colour.red() * light), qRound(colour.green() * light),
                                    qRound(colour.blue() * light)));
            }
        }
    }
}

Box planOf(const std::vector<PlacedMesh>& meshes) {
    Box box;
    for (const PlacedMesh& mesh : meshes) {
        box.add(mesh.bounds().plan);
    }
    return box;
}

void shadeMeshes(QImage& image, const std::vector<PlacedMesh>& meshes, const Window& window) {
    Raster tops(window.columns, window.rows, noValue);
    for (const PlacedMesh& mesh : meshes) {
        scanMesh(mesh, window, [&](int column, int row, double height) {
            tops.at(column, row) = std::fmax(tops.at(column, row), static_cast<float>(height));
        });
    }
    shadeRelief(image, tops, 2 * window.pixelSize, {160, 140, 110});
}

/// Returns the meshes' own region, and enough round it to show the nearest river.
Box regionRound(const Box& meshes, const RiverNetwork& network) {
    double range = network.reaches.empty() ? 0 : infinity;
    for (const auto& reach : network.reaches) {
        range = std::min(range, distanceToLine(reach->points, meshes.centre()));
    }
    Box region = meshes.grown(10);
    region.add(boxAround(meshes.centre(), 1.2 * range));
    return region;
}

QPolygonF pixelsOf(const Polyline& points, const Window& window) {
    QPolygonF pixels;
    for (const Point point : points) {
        pixels.append(toQt(window.toPixels(point)));
    }
    return pixels;
}

bool isWorthDrawing(const Polyline& line, const Window& window) {
    return boundsOf(line).touches(window.bounds());
}

std::shared_ptr<const RasterSource> demIn(const Document& document) {
    const Node* terrain = activeNode(document, terrainNode());
    return terrain == nullptr ? nullptr
                              : openDem(demOf(*terrain, document.origin.value_or(ProjectOrigin())),
                                        Crs::parse(document.crs));
}

std::unique_ptr<MapImage> pictureIn(const Document& document) {
    for (const Node& node : document.nodes) {
        if (node.type == &imageNode() && !node.get<Paths>("file").empty()) {
            return std::make_unique<MapImage>(node.get<Paths>("file").front(),
                                              Crs::parse(document.crs));
        }
    }
    return nullptr;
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
    auto reaches = rivers.network().reaches;
    std::erase_if(reaches,
                  [&](const auto& reach) { return !isWorthDrawing(reach->points, window); });
    const bool isCrowded = reaches.size() > 2000;
    for (const auto& reach : reaches) {
        painter.setPen(QPen(reach->culvert ? colours::dimText : colours::water, isCrowded ? 0 : 2));
        painter.drawPolyline(pixelsOf(reach->points, window));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    for (const auto& reach : reaches) {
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

QImage sketchMeshes(std::vector<PlacedMesh> meshes, QSize size, bool isFromAbove) {
    const Basis tipped{{{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}};
    const double south = meshes.front().position.y;
    for (PlacedMesh& mesh : isFromAbove ? std::span<PlacedMesh>() : meshes) {
        mesh = {mesh.asset,
                tipped * mesh.basis,
                {mesh.position.x, mesh.height},
                south - mesh.position.y};
    }
    QImage image(size, QImage::Format_RGB32);
    image.fill(colours::well);
    shadeMeshes(image, meshes, windowAround(planOf(meshes), size));
    return image;
}

Window windowAround(const Box& box, QSize size) {
    const double pixelSize =
        1.1 * std::max({box.size().x / size.width(), box.size().y / size.height(), 1e-6});
    const Point corner = box.centre() + Point{-0.5 * size.width(), 0.5 * size.height()} * pixelSize;
    return {corner, pixelSize, size.width(), size.height()};
}

MapContent mapContentOf(Document document, std::vector<Polyline> others) {
    MapContent content{std::move(document), std::move(others)};
    const auto dem = demIn(content.document);
    const auto picture = pictureIn(content.document);
    content.terrain = dem ? dem->bounds() : Box();
    Box sketched;
    for (const Polyline& line : content.others) {
        sketched.add(boundsOf(line));
    }
    for (const Box& box : {boundsOf(riversOf(content.document).network()), sketched,
                           content.terrain, picture ? picture->bounds() : Box()}) {
        content.bounds = content.bounds.empty() ? box : content.bounds;
    }
    return content;
}

QImage sketchMap(const MapContent& content, const Window& window) {
    QImage image(window.columns, window.rows, QImage::Format_RGB32);
    image.fill(colours::well);
    if (const auto dem = demIn(content.document)) {
        shadeRelief(image, dem->read(window), window.pixelSize);
    }
    QPainter painter(&image);
    if (const auto picture = pictureIn(content.document)) {
        const std::vector<std::uint8_t> bytes = picture->read(window);
        painter.drawImage(
            0, 0, QImage(bytes.data(), window.columns, window.rows, QImage::Format_RGBA8888));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0xb4, 0xcf, 0xdc), 0));
    for (const Polyline& line : content.others) {
        if (isWorthDrawing(line, window)) {
            painter.drawPolyline(pixelsOf(line, window));
        }
    }
    drawRivers(painter, riversOf(content.document), window);
    return image;
}

QImage sketchMap(const Document& document, QSize size, const std::vector<PlacedMesh>& meshes) {
    const Window window =
        windowAround(regionRound(planOf(meshes), riversOf(document).network()), size);
    QImage image = sketchMap({document}, window);
    shadeMeshes(image, meshes, window);
    return image;
}

} // namespace thalweg
