// Zoltan's recursive coordinate bisection with rectilinear blocks, on one process.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <gridalg/grid.hpp>
#include <mpi.h>
#include <stdexcept>
#include <string>
#include <zoltan.h>

namespace peer {

class zoltan_rcb {
 public:
  using loads = gridalg::grid<std::int64_t>;

  /// Each cell is an object at its own coordinates. The loads must outlive this.
  zoltan_rcb(const loads& load, gridalg::index_t parts) : load_(load), zoltan_(create()) {
    set("DEBUG_LEVEL", "0");
    set("LB_METHOD", "RCB");
    set("RCB_RECTILINEAR_BLOCKS", "1");
    set("REMAP", "0");
    set("OBJ_WEIGHT_DIM", "1");
    set("RETURN_LISTS", "PARTS");
    set("IMBALANCE_TOL", "1000");  // only decides whether it warns
    set("NUM_GLOBAL_PARTS", std::to_string(parts));
    Zoltan_Set_Num_Obj_Fn(zoltan_, count_cells, this);
    Zoltan_Set_Obj_List_Fn(zoltan_, list_cells, this);
    Zoltan_Set_Num_Geom_Fn(zoltan_, count_axes, this);
    Zoltan_Set_Geom_Multi_Fn(zoltan_, place_cells, this);
  }
  zoltan_rcb(const zoltan_rcb&) = delete;
  zoltan_rcb& operator=(const zoltan_rcb&) = delete;
  ~zoltan_rcb() {
    release();
    Zoltan_Destroy(&zoltan_);
  }

  /// From the next partition on, it starts from its last cuts and keeps their directions, to move
  /// less.
  void keep_cuts() {
    set("RCB_REUSE", "1");
    set("RCB_LOCK_DIRECTIONS", "1");
  }

  /// The call that is timed.
  void partition() {
    release();
    int changed = 0;
    int global_id_size = 0;
    int local_id_size = 0;
    list in;
    const int status =
        Zoltan_LB_Partition(zoltan_, &changed, &global_id_size, &local_id_size, &in.size,
                            &in.global_ids, &in.local_ids, &in.processes, &in.parts, &out_.size,
                            &out_.global_ids, &out_.local_ids, &out_.processes, &out_.parts);
    if (status != ZOLTAN_OK && status != ZOLTAN_WARN) throw std::runtime_error("Zoltan failed");
  }

  /// Each cell's part, after partition().
  [[nodiscard]] gridalg::grid<int> labels() const {
    gridalg::grid<int> numbers(shape_of(load_));
    for (int i = 0; i < out_.size; ++i) numbers.data()[out_.global_ids[i]] = out_.parts[i];
    return numbers;
  }

 private:
  struct list {
    int size = 0;
    ZOLTAN_ID_PTR global_ids = nullptr;
    ZOLTAN_ID_PTR local_ids = nullptr;
    int* processes = nullptr;
    int* parts = nullptr;
  };

  // MPI runs within this process, with no daemon and no network, from first use to exit.
  struct mpi_session {
    mpi_session() {
      setenv("OMPI_MCA_btl", "self", 0);
      setenv("OMPI_MCA_pml", "ob1", 0);
      setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
      MPI_Init(nullptr, nullptr);
      float version = 0;
      Zoltan_Initialize(0, nullptr, &version);
    }
    ~mpi_session() { MPI_Finalize(); }
  };

  static Zoltan_Struct* create() {
    static const mpi_session session;
    return Zoltan_Create(MPI_COMM_WORLD);
  }

  void set(const char* name, const std::string& value) {
    Zoltan_Set_Param(zoltan_, name, value.c_str());
  }
  void release() {
    Zoltan_LB_Free_Part(&out_.global_ids, &out_.local_ids, &out_.processes, &out_.parts);
  }

  static const loads& load_of(void* self) { return static_cast<zoltan_rcb*>(self)->load_; }

  static int count_cells(void* self, int* error) {
    *error = ZOLTAN_OK;
    return static_cast<int>(load_of(self).rows() * load_of(self).cols());
  }

  static int count_axes(void* /*self*/, int* error) {
    *error = ZOLTAN_OK;
    return 2;
  }

  static void list_cells(void* self, int /*global_id_size*/, int /*local_id_size*/,
                         ZOLTAN_ID_PTR global_ids, ZOLTAN_ID_PTR local_ids, int /*weights_each*/,
                         float* weights, int* error) {
    const int count = count_cells(self, error);
    for (int i = 0; i < count; ++i) {
      global_ids[i] = local_ids[i] = static_cast<ZOLTAN_ID_TYPE>(i);
      weights[i] = static_cast<float>(load_of(self).data()[i]);
    }
  }

  static void place_cells(void* self, int /*global_id_size*/, int /*local_id_size*/, int count,
                          ZOLTAN_ID_PTR global_ids, ZOLTAN_ID_PTR /*local_ids*/, int /*axes*/,
                          double* coordinates, int* error) {
    const auto cols = static_cast<ZOLTAN_ID_TYPE>(load_of(self).cols());
    for (int i = 0; i < count; ++i) {
      const ZOLTAN_ID_TYPE row = global_ids[i] / cols;
      *coordinates++ = static_cast<double>(global_ids[i] % cols);
      *coordinates++ = static_cast<double>(row);
    }
    *error = ZOLTAN_OK;
  }

  const loads& load_;
  Zoltan_Struct* zoltan_;
  list out_;
};

}  // namespace peer
