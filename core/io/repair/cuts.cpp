#include "repair/cuts.h"

namespace thalweg {

void applyCuts(std::vector<Reach>& reaches, std::vector<Cut> cuts) {
    std::ranges::sort(cuts, {}, [&](const Cut& cut) {
        return std::tuple(cut.reach, cut.segment,
                          distance(reaches[cut.reach].points[cut.segment], cut.point));
    });
    std::vector<Reach> parts;
    auto cut = cuts.begin();
    for (int index = 0; index < std::ssize(reaches); ++index) {
        if (cut == cuts.end() || cut->reach != index) {
            parts.push_back(std::move(reaches[index]));
            continue;
        }
        Polyline points;
        points.swap(reaches[index].points);
        parts.push_back(reaches[index]);
        for (int vertex = 0; vertex < std::ssize(points); ++vertex) {
            parts.back().points.push_back(points[vertex]);
            for (; cut != cuts.end() && cut->reach == index && cut->segment == vertex; ++cut) {
                parts.back().points.push_back(cut->point);
                parts.push_back(reaches[index]);
                parts.back().points.push_back(cut->point);
            }
        }
    }
    reaches = std::move(parts);
    dropEmpty(reaches);
}

void dropEmpty(std::vector<Reach>& reaches) {
    for (Reach& reach : reaches) {
        reach.points.erase(std::unique(reach.points.begin(), reach.points.end()),
                           reach.points.end());
    }
    std::erase_if(reaches, [](const Reach& reach) {
        return reach.points.size() < 2 || (reach.points.front() == reach.points.back() &&
                                           norm(boundsOf(reach.points).size()) < 4 * snapMetres);
    });
}

void splitRings(std::vector<Reach>& reaches) {
    std::vector<Cut> cuts;
    for (int reach = 0; reach < std::ssize(reaches); ++reach) {
        const Polyline& points = reaches[reach].points;
        if (points.front() == points.back()) {
            const auto farthest = std::ranges::max_element(
                points, {}, [&](Point point) { return distance(point, points.front()); });
            cuts.push_back({reach, static_cast<int>(farthest - points.begin()) - 1, *farthest});
        }
    }
    applyCuts(reaches, std::move(cuts));
}

void eraseMarked(std::vector<Reach>& reaches, const std::vector<bool>& marked) {
    std::erase_if(reaches, [&](const Reach& reach) { return marked[&reach - reaches.data()]; });
}

} // namespace thalweg
