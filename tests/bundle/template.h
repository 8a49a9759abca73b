#pragma once
#define FOR(i, n) for (int i = 0; i < n; i++)
#define sz(x) (int)(x).size()
#define pb push_back
typedef long long ll;
const ll MOD = 1'000'000'007;
