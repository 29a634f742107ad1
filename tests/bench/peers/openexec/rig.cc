// The rig workload on OpenExec, on one thread. It keeps results by time, so no frame is timed twice.
// usage: rig SCHEMA_FOLDER rig|hold|edit, or rig SCHEMA_FOLDER FILE save|load
#include "../../workloads.h"

#include <pxr/base/gf/matrix4d.h>
#include <pxr/base/gf/rotation.h>
#include <pxr/base/plug/registry.h>
#include <pxr/base/ts/spline.h>
#include <pxr/base/work/threadLimits.h>
#include <pxr/exec/exec/registerSchema.h>
#include <pxr/exec/execUsd/cacheView.h>
#include <pxr/exec/execUsd/request.h>
#include <pxr/exec/execUsd/system.h>
#include <pxr/exec/execUsd/valueKey.h>
#include <pxr/exec/vdf/context.h>
#include <pxr/usd/usd/primRange.h>
#include <pxr/usd/usd/relationship.h>
#include <pxr/usd/usd/stage.h>

PXR_NAMESPACE_USING_DIRECTIVE

TF_DEFINE_PRIVATE_TOKENS (names, (result) (source) (curve) (world) (local) (x) (z));

static double
drive (const VdfContext &context)
{
  const double *input = context.GetInputValuePtr<double> (names->result);

  return (input ? *input : context.GetInputValue<double> (names->curve)) * 0.9 + 0.1;
}

static GfMatrix4d
place (const VdfContext &context)
{
  GfMatrix4d matrix = context.GetInputValue<GfMatrix4d> (names->local);

  if (const double *x = context.GetInputValuePtr<double> (names->x))
    matrix[3][0] = *x;
  if (const double *z = context.GetInputValuePtr<double> (names->z))
    matrix[3][2] = *z;
  if (const GfMatrix4d *parent = context.GetInputValuePtr<GfMatrix4d> (names->world))
    matrix *= *parent;
  return matrix;
}

EXEC_REGISTER_COMPUTATIONS_FOR_SCHEMA (RigDriverSchema)
{
  self.PrimComputation (names->result)
    .Callback<double> (&drive)
    .Inputs (AttributeValue<double> (names->curve),
             Relationship (names->source).TargetedObjects<double> (names->result));
}

EXEC_REGISTER_COMPUTATIONS_FOR_SCHEMA (RigLinkSchema)
{
  self.PrimComputation (names->world)
    .Callback<GfMatrix4d> (&place)
    .Inputs (AttributeValue<GfMatrix4d> (names->local), NamespaceAncestor<GfMatrix4d> (names->world),
             Relationship (names->x).TargetedObjects<double> (names->result).InputName (names->x),
             Relationship (names->z).TargetedObjects<double> (names->result).InputName (names->z));
}

static TsSpline
make_spline (unsigned index, bool is_still)
{
  TsSpline spline;

  spline.SetCurveType (TsCurveTypeHermite);
  for (unsigned k = 0; k < N_KEYS; k++) {
    const CurveKey key = curve_key (index, k, is_still);
    TsKnot knot;

    knot.SetTime (key.time * FRAME_RATE);
    knot.SetValue (key.value);
    knot.SetPreTanSlope (key.slope / FRAME_RATE);
    knot.SetPostTanSlope (key.slope / FRAME_RATE);
    knot.SetNextInterpolation (TsInterpCurve);
    spline.SetKnot (knot);
  }
  return spline;
}

static void
save_curves (const char *path)
{
  UsdStageRefPtr stage = UsdStage::CreateInMemory ();

  for (unsigned i = 0; i < N_CURVES; i++)
    stage->DefinePrim (SdfPath (TfStringPrintf ("/object%u", i / 10)))
      .CreateAttribute (TfToken (TfStringPrintf ("curve%u", i % 10)), SdfValueTypeNames->Double)
      .SetSpline (make_spline (i, false));
  stage->GetRootLayer ()->Export (path);
}

// An empty stage comes first, so that starting OpenUSD is not counted.
static void
time_load (const char *path)
{
  UsdStage::CreateInMemory ();

  const double start = nanoseconds ();
  UsdStageRefPtr stage = UsdStage::Open (path);
  double sum = 0, value;

  for (const UsdPrim &prim : stage->Traverse ())
    for (const UsdAttribute &attribute : prim.GetAttributes ())
      sum += attribute.Get (&value, (double) CHECKED_FRAME) ? value : 0;
  report_load (nanoseconds () - start, sum);
}

struct Chain {
  TsSpline spline;
  UsdAttribute curve;
  std::vector<UsdPrim> drivers, links;
};

struct Rig {
  UsdStageRefPtr stage = UsdStage::CreateInMemory ();
  std::vector<Chain> chains;
  std::unique_ptr<ExecUsdSystem> system;
  std::vector<ExecUsdRequest> requests; // all the leaves, and then single ones
  unsigned n_inserted = 0;
  double sum = 0;

  void
  add_driver (Chain &chain, const SdfPath &group, int source)
  {
    UsdPrim driver =
      stage->DefinePrim (group.AppendChild (TfToken (TfStringPrintf ("driver%zu", chain.drivers.size ()))),
                         TfToken ("RigDriver"));

    if (source >= 0)
      driver.CreateRelationship (names->source).AddTarget (chain.drivers[source].GetPath ());
    chain.drivers.push_back (driver);
  }

  void
  add_chain (unsigned index, bool is_still)
  {
    SdfPath path (TfStringPrintf ("/chain%u", index));
    Chain &chain = chains.emplace_back ();

    chain.spline = make_spline (index, is_still);
    stage->DefinePrim (path, TfToken ("RigDriver"));
    for (int i = 0; i < N_DRIVERS; i++)
      add_driver (chain, path, i - 1);
    chain.curve = chain.drivers.front ().CreateAttribute (names->curve, SdfValueTypeNames->Double);
    chain.curve.SetSpline (chain.spline);

    for (int i = 0; i < N_LINKS; i++) {
      path = path.AppendChild (TfToken ("link"));
      chain.links.push_back (stage->DefinePrim (path, TfToken ("RigLink")));
      chain.links.back ()
        .CreateAttribute (names->local, SdfValueTypeNames->Matrix4d)
        .Set (GfMatrix4d (GfRotation (GfVec3d::ZAxis (), GfRadiansToDegrees (0.1)), GfVec3d::YAxis ()));
    }
    chain.links.front ().CreateRelationship (names->x).AddTarget (chain.drivers.back ().GetPath ());
  }

  explicit Rig (bool is_mostly_still)
  {
    std::vector<ExecUsdValueKey> leaves;

    for (unsigned i = 0; i < N_CHAINS; i++) {
      add_chain (i, is_mostly_still && i % 100 != 0);
      leaves.emplace_back (chains.back ().links.back (), names->world);
    }
    system = std::make_unique<ExecUsdSystem> (stage);
    requests.push_back (system->BuildRequest (std::move (leaves)));
    sum_leaves (0);
  }

  double
  read_leaf (unsigned edit, int axis)
  {
    return system->Compute (requests[1 + edit]).Get (0).Get<GfMatrix4d> ()[3][axis];
  }

  double
  sum_leaves (int axis)
  {
    double total = 0;

    system->ChangeTime (UsdTimeCode (CHECKED_FRAME));
    const ExecUsdCacheView view = system->Compute (requests[0]);
    for (int i = 0; i < N_CHAINS; i++)
      total += view.Get (i).Get<GfMatrix4d> ()[3][axis];
    return total;
  }

  void
  play (unsigned step)
  {
    system->ChangeTime (UsdTimeCode (FIRST_FRAME + step));
    system->Compute (requests[0]);
  }

  void
  edit_key (unsigned step)
  {
    const unsigned index = edited_chain (step % N_EDITED_CHAINS);
    Chain &chain = chains[index];
    double value = 0;
    TsKnot knot;

    chain.spline.GetKnot (curve_key (index, EDITED_KEY, false).time * FRAME_RATE, &knot);
    knot.GetValue (&value);
    knot.SetValue (value + 0.01);
    chain.spline.SetKnot (knot);
    chain.curve.SetSpline (chain.spline);
    sum += read_leaf (step % N_EDITED_CHAINS, 0);
  }

  void
  insert_driver (unsigned)
  {
    Chain &chain = chains[edited_chain (n_inserted)];

    add_driver (chain, chain.drivers.front ().GetPath ().GetParentPath (), N_DRIVERS - 2);
    chain.links.front ().CreateRelationship (names->z).AddTarget (chain.drivers.back ().GetPath ());
    sum += read_leaf (n_inserted++, 2);
  }

  void
  insert_driver_and_read_all (unsigned step)
  {
    insert_driver (step);
    system->Compute (requests[0]);
  }

  template <void (Rig::*action) (unsigned)>
  double
  time (unsigned n_steps)
  {
    sum = 0;
    return time_steps (
      N_ROUNDS, n_steps, [] (void *rig, uint32_t step) { (static_cast<Rig *> (rig)->*action) (step); }, this);
  }
};

static void
bench_edits (Rig &rig)
{
  for (unsigned i = 0; i < N_EDITED_CHAINS; i++) {
    rig.requests.push_back (rig.system->BuildRequest (
      { ExecUsdValueKey (rig.chains[edited_chain (i)].links.back (), names->world) }));
    rig.read_leaf (i, 0);
  }
  double time = rig.time<&Rig::edit_key> (N_EDITED_CHAINS);
  report ("rig-edit-key", time, rig.sum);

  time = rig.time<&Rig::insert_driver> (N_INSERTS_A_ROUND);
  report ("rig-insert-leaf", time, rig.sum);

  rig.sum_leaves (2);
  time = rig.time<&Rig::insert_driver_and_read_all> (N_FRAME_INSERTS_A_ROUND);
  report ("rig-insert-frame", time, rig.sum_leaves (2));
}

int
main (int argc, char **argv)
{
  if (argc < 3)
    return 2;
  WorkSetConcurrencyLimit (1);
  PlugRegistry::GetInstance ().RegisterPlugins (std::string (argv[1]) + "/");

  const std::string workload = argv[argc - 1];

  if (workload == "save" || workload == "load") {
    (workload == "save" ? save_curves : time_load) (argv[2]);
  } else if (Rig &rig = *new Rig (workload == "hold"); workload == "edit") {
    bench_edits (rig);
  } else {
    const double time = rig.time<&Rig::play> (N_FRAMES / N_ROUNDS);
    report (workload == "hold" ? "rig-hold" : "rig-frame", time, rig.sum_leaves (0));
  }

  // Tearing the stage down takes longer than the benchmark.
  fflush (stdout);
  _Exit (0);
}
