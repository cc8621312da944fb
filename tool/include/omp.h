// Stands in for OpenMP's header, which comes with GCC but not with Clang.

#pragma once

extern "C" {
struct omp_lock_t {
  void *State;
};
struct omp_nest_lock_t {
  void *State;
};
enum omp_sched_t {
  omp_sched_static = 1,
  omp_sched_dynamic,
  omp_sched_guided,
  omp_sched_auto,
};

int omp_get_active_level();
int omp_get_ancestor_thread_num(int Level);
int omp_get_dynamic();
int omp_get_level();
int omp_get_max_active_levels();
int omp_get_max_threads();
int omp_get_nested();
int omp_get_num_procs();
int omp_get_num_threads();
void omp_get_schedule(omp_sched_t *Kind, int *Chunk);
int omp_get_team_size(int Level);
int omp_get_thread_limit();
int omp_get_thread_num();
double omp_get_wtick();
double omp_get_wtime();
int omp_in_final();
int omp_in_parallel();
void omp_set_dynamic(int Enabled);
void omp_set_max_active_levels(int Count);
void omp_set_nested(int Enabled);
void omp_set_num_threads(int Count);
void omp_set_schedule(omp_sched_t Kind, int Chunk);

void omp_destroy_lock(omp_lock_t *Lock);
void omp_init_lock(omp_lock_t *Lock);
void omp_set_lock(omp_lock_t *Lock);
int omp_test_lock(omp_lock_t *Lock);
void omp_unset_lock(omp_lock_t *Lock);

void omp_destroy_nest_lock(omp_nest_lock_t *Lock);
void omp_init_nest_lock(omp_nest_lock_t *Lock);
void omp_set_nest_lock(omp_nest_lock_t *Lock);
int omp_test_nest_lock(omp_nest_lock_t *Lock);
void omp_unset_nest_lock(omp_nest_lock_t *Lock);
}
