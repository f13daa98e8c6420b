// The physics system: its layers, its step, and its saved state.
#include "physics/jolt/local.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystemWithBarrier.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

extern "C" {
#include "core/jobs.h"
}

using namespace JPH;
using namespace tarn_jolt;

namespace {

// Jolt's 2 cm lets a resting crate be seen to sink into the floor.
constexpr float PENETRATION_SLOP = 0.005f;

class Recorder final : public StateRecorder {
  public:
    std::vector<char> *output = nullptr;
    const char *input = nullptr;
    size_t left = 0;

    void WriteBytes(const void *bytes, size_t size) override {
        output->insert(output->end(), static_cast<const char *>(bytes), static_cast<const char *>(bytes) + size);
    }

    void ReadBytes(void *bytes, size_t size) override {
        failed = failed || size > left;
        if (failed) {
            memset(bytes, 0, size);
            return;
        }
        memcpy(bytes, input, size);
        input += size;
        left -= size;
    }

    bool IsEOF() const override {
        return failed;
    }

    bool IsFailed() const override {
        return failed;
    }

  private:
    bool failed = false;
};

// What Jolt would print, its results report too.
void ignore_trace(const char *, ...) {
}

// Hands Jolt's jobs to the engine's workers. The thread that waits for them runs those that no worker has taken.
class EngineJobs final : public JobSystemWithBarrier {
  public:
    EngineJobs() : JobSystemWithBarrier(cMaxPhysicsBarriers), tasks(cMaxPhysicsJobs) {
        jobs.Init(cMaxPhysicsJobs, cMaxPhysicsJobs);
    }

    EPhysicsUpdateError update(TarnJolt *jolt, float seconds, uint32_t threads) {
        thread_count = int(threads);
        EPhysicsUpdateError error = jolt->system.Update(seconds, 1, &jolt->scratch, this);
        size_t count = std::min(task_count.exchange(0), tasks.size());
        for (size_t index = 0; index < count; index++) {
            tarn_job_wait(&tasks[index].base);
        }
        return error;
    }

    int GetMaxConcurrency() const override {
        return thread_count;
    }

    JobHandle CreateJob(const char *name, ColorArg color, const JobFunction &function, uint32 dependencies) override {
        Job *job = &jobs.Get(jobs.ConstructObject(name, color, this, function, dependencies));
        JobHandle handle(job);
        if (dependencies == 0) {
            QueueJob(job);
        }
        return handle;
    }

  protected:
    void QueueJob(Job *job) override {
        size_t index = thread_count > 1 ? task_count++ : tasks.size();
        if (index < tasks.size()) {
            job->AddRef();
            tasks[index] = {{run, nullptr, nullptr, 0}, job};
            tarn_job_start(&tasks[index].base);
        }
    }

    void QueueJobs(Job **queued, uint count) override {
        for (uint index = 0; index < count; index++) {
            QueueJob(queued[index]);
        }
    }

    void FreeJob(Job *job) override {
        jobs.DestructObject(job);
    }

  private:
    struct Task {
        TarnJob base;
        Job *job;
    };

    static void run(TarnJob *base) {
        Job *job = reinterpret_cast<Task *>(base)->job;
        job->Execute();
        job->Release();
    }

    FixedSizeFreeList<Job> jobs;
    std::vector<Task> tasks;
    std::atomic<size_t> task_count = 0;
    int thread_count = 1;
};

std::pair<uint64_t, uint64_t> group_pair(uint64_t first, uint64_t second) {
    return {std::min(first, second), std::max(first, second)};
}

} // namespace

void tarn_jolt::start() {
    static std::once_flag once;
    std::call_once(once, [] {
        use_recycling_allocator();
        Trace = ignore_trace;
        Factory::sInstance = new Factory();
        RegisterTypes();
    });
}

uint Layers::GetNumBroadPhaseLayers() const {
    return TREE_COUNT;
}

BroadPhaseLayer Layers::GetBroadPhaseLayer(ObjectLayer layer) const {
    return BroadPhaseLayer(tree_of(layer));
}

bool Layers::ShouldCollide(ObjectLayer layer, BroadPhaseLayer tree) const {
    return tree_of(layer) == TREE_MOVING || tree.GetValue() == TREE_MOVING;
}

bool Layers::ShouldCollide(ObjectLayer first, ObjectLayer second) const {
    return (passes[first % TARN_JOLT_LAYERS] >> (second % TARN_JOLT_LAYERS) & 1) == 0;
}

ValidateResult Listener::OnContactValidate(const Body &first, const Body &second, RVec3Arg,
                                           const CollideShapeResult &) {
    bool solid = !first.IsSensor() && !second.IsSensor();
    bool apart = first.GetUserData() == second.GetUserData() ||
                 (solid && separated_groups.contains(group_pair(first.GetUserData(), second.GetUserData())));
    return apart ? ValidateResult::RejectAllContactsForThisBodyPair : ValidateResult::AcceptAllContactsForThisBodyPair;
}

void Listener::OnContactAdded(const Body &first, const Body &second, const ContactManifold &manifold,
                              ContactSettings &) {
    Vec3 sum = Vec3::sZero();
    for (Vec3 relative : manifold.mRelativeContactPointsOn1) {
        sum += relative;
    }
    Vec3 point = manifold.mBaseOffset + sum / float(std::max(manifold.mRelativeContactPointsOn1.size(), 1u));
    Vec3 closing = first.GetPointVelocity(point) - second.GetPointVelocity(point);
    TarnJoltContact contact = {
        {first.GetID().GetIndexAndSequenceNumber(), second.GetID().GetIndexAndSequenceNumber()},
        {part_of(first.GetShape(), manifold.mSubShapeID1), part_of(second.GetShape(), manifold.mSubShapeID2)},
        from_jolt(point),
        from_jolt(manifold.mWorldSpaceNormal),
        closing.Dot(manifold.mWorldSpaceNormal)};
    std::lock_guard guard(lock);
    began.push_back(contact);
}

void Listener::OnContactRemoved(const SubShapeIDPair &pair) {
    std::lock_guard guard(lock);
    parted.push_back(pair.GetBody1ID().GetIndexAndSequenceNumber());
    parted.push_back(pair.GetBody2ID().GetIndexAndSequenceNumber());
}

TarnJolt *tarn_jolt_create(void) {
    start();
    auto *jolt = new TarnJolt;
    jolt->system.Init(TARN_JOLT_MAX_BODIES, 0, 2 * TARN_JOLT_MAX_CONTACTS, TARN_JOLT_MAX_CONTACTS, jolt->layers,
                      jolt->layers, jolt->layers);
    jolt->sweeps.install(jolt->system);
    PhysicsSettings settings;
    settings.mPenetrationSlop = PENETRATION_SLOP;
    jolt->system.SetPhysicsSettings(settings);
    jolt->system.SetContactListener(&jolt->listener);
    return jolt;
}

void tarn_jolt_destroy(TarnJolt *jolt) {
    delete jolt;
}

void tarn_jolt_set_gravity(TarnJolt *jolt, TarnVec3 gravity) {
    jolt->system.SetGravity(to_jolt(gravity));
}

void tarn_jolt_set_layers(TarnJolt *jolt, const uint32_t passes[TARN_JOLT_LAYERS]) {
    std::copy_n(passes, TARN_JOLT_LAYERS, jolt->layers.passes);
}

void tarn_jolt_separate_groups(TarnJolt *jolt, uint64_t first, uint64_t second, bool separate) {
    auto &groups = jolt->listener.separated_groups;
    uint32_t &count = groups[group_pair(first, second)];
    count = separate ? count + 1 : count - 1;
    if (count == 0) {
        groups.erase(group_pair(first, second));
    }
}

TarnJoltStep tarn_jolt_step(TarnJolt *jolt, float seconds, bool parallel) {
    Listener &listener = jolt->listener;
    listener.began.clear();
    listener.parted.clear();
    // Each flush makes the trees deeper, and the step would search them before it mends them.
    if (jolt->flushes > 256) {
        jolt->system.OptimizeBroadPhase();
    }
    jolt->flushes = 0;
    thread_local EngineJobs jobs;
    EPhysicsUpdateError error = jobs.update(jolt, seconds, parallel ? tarn_jobs_thread_count() : 1);
    return {listener.began.data(), uint32_t(listener.began.size()), listener.parted.data(),
            uint32_t(listener.parted.size() / 2), error != EPhysicsUpdateError::None};
}

bool tarn_jolt_were_in_contact(const TarnJolt *jolt, uint32_t first, uint32_t second) {
    return jolt->system.WereBodiesInContact(BodyID(first), BodyID(second));
}

const char *tarn_jolt_save(TarnJolt *jolt, TarnJoltCharacter *const *characters, uint32_t count, size_t *size) {
    jolt->saved.clear();
    Recorder recorder;
    recorder.output = &jolt->saved;
    jolt->system.SaveState(recorder);
    for (uint32_t index = 0; index < count; index++) {
        save_character(characters[index], recorder);
    }
    *size = jolt->saved.size();
    return jolt->saved.data();
}

bool tarn_jolt_restore(TarnJolt *jolt, TarnJoltCharacter *const *characters, uint32_t count, const char *bytes,
                       size_t size) {
    Recorder recorder;
    recorder.input = bytes;
    recorder.left = size;
    if (!jolt->system.RestoreState(recorder)) {
        return false;
    }
    for (uint32_t index = 0; index < count; index++) {
        restore_character(characters[index], recorder);
    }
    return !recorder.IsFailed() && recorder.left == 0;
}
