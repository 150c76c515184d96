#include "samples/landscape.h"

namespace thalweg {
namespace {

constexpr Point lakeCentre{1180, 520};

std::vector<Stream> streams() {
    const Point alderMouth{560, 560};
    const Point split{660, 535};
    const Point rejoin{900, 500};
    const Point lakeHead{1040, 510};
    const Point lakeFoot{1320, 520};
    const Point fork{1470, 500};
    const Point brookMouth{470, 800};
    return {{"Main river",
             meander({{30, 500}, {300, 470}, alderMouth}, 250, 62, 0.4),
             22,
             18,
             {112, 108.6}},
            {"Main river", {alderMouth, {610, 552}, split}, 26, 24, {108.6, 108.1}},
            {"North arm",
             {split, {700, 562}, {760, 580}, {820, 566}, {860, 525}, rejoin},
             21,
             {},
             {108.1, 106.8}},
            {"South arm",
             {split, {700, 495}, {750, 462}, {810, 458}, {860, 482}, rejoin},
             14,
             {},
             {108.1, 106.8}},
            {"Main river", {rejoin, {970, 498}, lakeHead}, 26, 24, {106.8, 106}},
            {"Main river", {lakeHead, lakeCentre}, 26, 24, {106, 106}},
            {"Main river", {lakeCentre, lakeFoot}, 26, 27, {106, 106}},
            {"Main river", {lakeFoot, {1400, 522}, fork}, 27, 27, {106, 105}},
            {"North mouth",
             meander({fork, {1600, 570}, {1770, 680}}, 260, 20, 2.6),
             21,
             {},
             {105, 103}},
            {"South mouth",
             meander({fork, {1580, 410}, {1770, 330}}, 190, 24, 1.2),
             15,
             {},
             {105, 103}},
            {"Alder creek",
             meander({{380, 1070}, {400, 930}, brookMouth}, 120, 17, 0),
             8,
             4,
             {128, 116.5}},
            {"Alder creek",
             meander({brookMouth, {470, 680}, alderMouth}, 130, 19, 2),
             11,
             6,
             {116.5, 108.6}},
            {"Stony brook",
             meander({{720, 1040}, {590, 900}, brookMouth}, 90, 10, 1),
             5.5,
             2,
             {134, 116.5}},
            {"Heron creek",
             meander({{980, 40}, {1050, 250}, {1120, 400}}, 120, 18, 0.5),
             8,
             3,
             {121, 106.1}},
            {"Heron creek", {{1120, 400}, {1140, 460}, lakeCentre}, 8, 3, {106.1, 106}}};
}

} // namespace

Landscape generateValley() {
    const Polygon lake{blob(lakeCentre, {145, 92}, 0.15, 0.07),
                       blob(lakeCentre + Point{22, 44}, {26, 12}, 0.1, 0.08)};
    return landscapeOf(
        {.size = {1800, 1100}, .streams = streams(), .lake = lake, .lakeLevel = 106});
}

} // namespace thalweg
