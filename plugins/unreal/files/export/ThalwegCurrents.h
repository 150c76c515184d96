// SPDX-License-Identifier: MIT-0
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

/// In centimetres and cm/s, with X east and Y south.
struct FThalwegWater {
    double Height = 0;
    double CurrentX = 0;
    double CurrentY = 0;
};

/// Reads the bytes of currents.bin, as from FFileHelper::LoadFileToArray. They must outlive it.
class FThalwegCurrents {
public:
    explicit FThalwegCurrents(const std::uint8_t* InBytes) : Bytes(InBytes) {}

    /// X and Y are relative to the river's actor. False on land.
    bool TrySample(double X, double Y, FThalwegWater& Water) const {
        const double East = X / 100;
        const double North = -Y / 100;
        const double Column = std::floor((East - FloatAt(0)) / FloatAt(2));
        const double Row = std::floor((FloatAt(1) - North) / FloatAt(2));
        if (!(Column >= 0 && Row >= 0 && Column < WordAt(3) && Row < WordAt(3))) {
            return false;
        }
        const auto Area = [&](std::size_t From, std::size_t To) {
            return (FloatAt(From) - East) * (FloatAt(To + 1) - North) -
                   (FloatAt(To) - East) * (FloatAt(From + 1) - North);
        };
        const auto Cell = static_cast<std::size_t>(4 + Row * WordAt(3) + Column);
        for (std::size_t Triangle = WordAt(Cell); Triangle < WordAt(Cell + 1); Triangle += 3) {
            const std::size_t A = WordAt(Triangle);
            const std::size_t B = WordAt(Triangle + 1);
            const std::size_t C = WordAt(Triangle + 2);
            const double ForA = Area(B, C);
            const double ForB = Area(C, A);
            const double ForC = Area(A, B);
            const auto Mixed = [&](std::size_t Field) {
                return 100 *
                       (ForA * FloatAt(A + Field) + ForB * FloatAt(B + Field) +
                        ForC * FloatAt(C + Field)) /
                       (ForA + ForB + ForC);
            };
            if (ForA >= 0 && ForB >= 0 && ForC >= 0 && ForA + ForB + ForC > 0) {
                Water = {Mixed(2), Mixed(3), -Mixed(4)};
                return true;
            }
        }
        return false;
    }

private:
    template <typename Value>
    Value ValueAt(std::size_t Index) const {
        Value Result{};
        std::memcpy(&Result, Bytes + 4 * Index, 4);
        return Result;
    }
    std::uint32_t WordAt(std::size_t Index) const { return ValueAt<std::uint32_t>(Index); }
    double FloatAt(std::size_t Index) const { return ValueAt<float>(Index); }

    const std::uint8_t* Bytes;
};
