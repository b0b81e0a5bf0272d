title = Where the samples go
summary = Spreading the same number of paths more evenly makes the error smaller, and can make it harder to see.
diagram = Eight first-bounce directions seen from above, on discs cut into eight rings of equal area. Random samples (left) crowd some rings and miss others; stratified samples (right) put one in each.
code = Each sampling pattern gets its two numbers from first_bounce. Change id.index to step through one pixel's paths, then id.pixel: the stratified pair stays put, and the rotated pair changes only its azimuth.

## Try this

step-1 = Use 16 paths and one bounce, so that all the noise comes from the first bounce. Hover over a shadow: panes 2–4 are smoother than pane 1. Compare the spectra of 3 and 4.
step-2 = Drop to four paths. Pane 2 breaks into patches with hard edges, because every pixel tests the same four directions. Pane 3 trades the patches for grain, and pane 4 has finer grain.
step-3 = Use one path, leaving nothing to spread within a pixel. Pane 2 looks clean but is wrong: its whole sky shines from one direction. Pane 4 still spreads its samples between neighbours.
step-4 = Use 16 paths, eight boxes and 16 bounces. Later bounces, which follow no pattern, now make more of the noise. The panes look more alike, and the savings in Numbers are smaller than at one bounce.

## Panes

pane-random = 1 Random
pane-stratified = 2 Stratified
pane-rotated = 3 Rotated
pane-blue_noise = 4 Blue noise
inset-directions = Directions
    .tip = One pixel's first-bounce directions, drawn for cosine-weighted sampling and seen from above: the centre is along the normal and the rim is the horizon. Look for clumps and gaps.
inset-spectrum = Spectrum
    .tip = The error's power by scale: broad patches in the middle, fine grain at the edge, brighter for more. Even is white noise, a bright centre means blotches, and a dark centre is blue noise. Each is scaled to its own mean.

## Numbers

quantity-error_ratio = Error of 4 ÷ error of 1, M = 32
quantity-neighbour_correlation = Neighbour correlation of 4, M = 16
quantity-seeds = Seeds pooled
quantity-random = 1 Random
quantity-stratified = 2 Strat.
quantity-rotated = 3 Rotated
quantity-blue_noise = 4 Blue
quantity-arrangement = Pattern
quantity-slope = Slope
quantity-ratio_at_32 = Ratio
quantity-saving = Saving ×
quantity-correlation = Corr.
label-random = 1 Random
label-stratified = 2 Stratified
label-rotated = 3 Rotated
label-blue_noise = 4 Blue noise
table-errors = Error by pattern
    .tip = RMS error of the brightness (green channel) against a fine reference, pooled over seeds. Entries in one row use the same number of paths.
table-summary = What each pattern buys
    .tip = Slope is fitted over M = 2–32, Ratio is the error over that of random samples at M = 32, and Saving is 1/Ratio². Corr. is the correlation of neighbouring errors at M = 16; the mean brightnesses should agree.
plot-errors = Error against paths
    .tip = Both axes are logarithmic. A lower line has less error for the same paths, and one steeper than the random line gains more with every doubling.

## Claims

claim-less_error_than_random = At M = 4, 8, 16 and 32, the largest ratio of this pattern's error to that of (1) is below 1.
claim-stratified_and_rotated_alike = Rotation leaves the size of the error alone: at M = 16, the error of (2) divided by that of (3) is 1.
claim-shared_pattern_blotches = A shared pattern makes blotches: at M = 16, the correlation of neighbouring errors in (2) is above 0.1.
claim-noise_is_white = This pattern's noise is white: at M = 16, the correlation of neighbouring errors is near 0.
claim-blue_noise_cancels = Neighbouring errors in (4) tend to cancel: at M = 16 and four bounces, their correlation is below 0.
claim-blue_noise_at_one_bounce = At M = 16 and one bounce, the correlation of neighbouring errors in (4), averaged across and down, is about −0.1.
claim-same_mean = This pattern adds no bias: its mean brightness, pooled over seeds, equals the reference's.
claim-shallower_at_four_bounces = This pattern's error falls more slowly on longer paths: over M = 2–32, the slope at four bounces minus the slope at one is above 0.
claim-slope_approaches_half = This pattern's slope approaches −0.5: its distance from −0.5 over M = 32–1024, minus that over M = 2–32, is below 0.
