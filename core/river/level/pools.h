#pragma once

#include "level/water_level.h"

namespace thalweg {

/// Gives the levels a pool for each of a network's water areas, at its own level if it has one, and
/// otherwise at that of its shore. A level is not-a-number where there is no ground near.
void addPools(const RiverNetwork& network, const HeightAt& heightAt, double pixelSize,
              WaterLevels& levels);

/// Gives walls to the shore of each reservoir that a flood has raised over it.
void bankUpRisenReservoirs(const HeightAt& heightAt, WaterLevels& levels);

} // namespace thalweg
