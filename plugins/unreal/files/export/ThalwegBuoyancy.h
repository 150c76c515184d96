// SPDX-License-Identifier: MIT-0
#pragma once

// clang-format off
#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Components/PrimitiveComponent.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "ThalwegCurrents.h"
#include "ThalwegBuoyancy.generated.h"
// clang-format on

/// Floats its actor's root, which must simulate physics, on a river that lies at the world's
/// origin.
UCLASS(ClassGroup = Thalweg, meta = (BlueprintSpawnableComponent))
class UThalwegBuoyancy : public UActorComponent {
    GENERATED_BODY()

public:
    /// The export's currents.bin, from the project's Content folder.
    UPROPERTY(EditAnywhere, Category = Thalweg)
    FString CurrentsFile = TEXT("Thalweg/currents.bin");

    /// The box that floats, in the root's own space.
    UPROPERTY(EditAnywhere, Category = Thalweg)
    FVector Size = FVector(100, 100, 100);

    /// The fraction of the box that lies under the surface. Over 1, it sinks.
    UPROPERTY(EditAnywhere, Category = Thalweg, meta = (ClampMin = 0.05))
    double Density = 0.5;

    /// How quickly the body takes on the water's speed, in 1/s.
    UPROPERTY(EditAnywhere, Category = Thalweg)
    double Drag = 2;

    UThalwegBuoyancy() {
        PrimaryComponentTick.bCanEverTick = true;
        PrimaryComponentTick.TickGroup = TG_PrePhysics;
    }

    void BeginPlay() override {
        Super::BeginPlay();
        // All the bodies on one river share its file.
        static TMap<FString, TSharedPtr<TArray<uint8>>> Files;
        TSharedPtr<TArray<uint8>>& Shared = Files.FindOrAdd(CurrentsFile);
        if (!Shared || GIsEditor) {
            Shared = MakeShared<TArray<uint8>>();
            FFileHelper::LoadFileToArray(*Shared, *(FPaths::ProjectContentDir() / CurrentsFile));
        }
        Bytes = Shared;
    }

    void TickComponent(float Seconds, ELevelTick Type,
                       FActorComponentTickFunction* Function) override {
        // The probes stand at a box's radius of gyration, so that it rocks as quickly as it bobs.
        constexpr double ProbeSpread = 0.29;
        Super::TickComponent(Seconds, Type, Function);
        auto* Body = Cast<UPrimitiveComponent>(GetOwner()->GetRootComponent());
        if (Body == nullptr || !Body->IsSimulatingPhysics() || !Bytes || Bytes->IsEmpty()) {
            return;
        }
        const FTransform& Place = Body->GetComponentTransform();
        const double Tallness = Place.TransformVector(FVector(0, 0, Size.Z)).Size();
        for (int Corner = 0; Corner < 4; ++Corner) {
            const FVector Probe = Place.TransformPosition(
                FVector((Corner % 2 * 2 - 1) * Size.X, (Corner / 2 * 2 - 1) * Size.Y, 0) *
                ProbeSpread);
            FThalwegWater Water;
            if (FThalwegCurrents(Bytes->GetData()).TrySample(Probe.X, Probe.Y, Water)) {
                const double Fraction =
                    FMath::Clamp((Water.Height - Probe.Z) / Tallness + 0.5, 0.0, 1.0);
                const FVector Slip = FVector(Water.CurrentX, Water.CurrentY, 0) -
                                     Body->GetPhysicsLinearVelocityAtPoint(Probe);
                const FVector Acceleration =
                    Slip * (Drag * FMath::Min(Fraction / FMath::Min(Density, 1.0), 1.0)) -
                    FVector(0, 0, GetWorld()->GetGravityZ() * Fraction / Density);
                Body->AddForceAtLocation(Acceleration * (Body->GetMass() / 4), Probe);
            }
        }
    }

private:
    TSharedPtr<TArray<uint8>> Bytes;
};
