// SPDX-License-Identifier: GPL-2.0-or-later
/* An imitation of the EV3's sound card, for a Linux kernel in a virtual machine.
 * It has the real card's limits, plays its ring by the clock whether or not the ring holds fresh
 * samples, reports only at period boundaries, and records all that would have been heard.
 *   /proc/ev3card_log     lines of "seconds event frames_heard_so_far value"
 *   /proc/ev3card_heard   the samples, S16_LE, before the volume is applied
 */
#include <linux/hrtimer.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/vmalloc.h>
#include <sound/control.h>
#include <sound/core.h>
#include <sound/pcm.h>

#define HEARD_BYTES (24 << 20)
#define LOG_BYTES (1 << 20)
#define LAG_NS 200000 /* a guess: from a period's end to the kernel's learning of it */
static bool dead; /* a card whose pointer never moves */
module_param(dead, bool, 0644);

static struct platform_device *device;
static struct snd_card *card;
static struct snd_pcm_substream *stream;
static struct hrtimer timer;
static DEFINE_SPINLOCK(lock);
static char *heard, *events;
static size_t heard_size, events_size;
static ktime_t began;
static u32 played;
static bool runs;
static long volumes[2] = { 51, 256 }; /* Beep, PCM */

static void note(const char *what, long value)
{
	struct timespec64 t = ktime_to_timespec64(ktime_get());

	events_size += scnprintf(events + events_size, LOG_BYTES - events_size, "%lld.%06ld %s %zu %ld\n",
				 t.tv_sec, t.tv_nsec / 1000, what, heard_size / 2, value);
}

static void catch_up(void)
{
	struct snd_pcm_runtime *r = stream->runtime;
	u32 due = div_u64((u64)ktime_sub(ktime_get(), began) * r->rate, NSEC_PER_SEC);

	while (runs && !dead && played < due) {
		u32 at = played % (u32)r->buffer_size, n = min_t(u32, due - played, r->buffer_size - at);

		if (heard_size + 2 * n <= HEARD_BYTES) {
			memcpy(heard + heard_size, r->dma_area + 2 * at, 2 * n);
			heard_size += 2 * n;
		}
		played += n;
	}
}

static ktime_t period(void)
{
	return div_u64((u64)stream->runtime->period_size * NSEC_PER_SEC, stream->runtime->rate) + 1;
}

static enum hrtimer_restart on_period(struct hrtimer *t)
{
	if (!dead)
		snd_pcm_period_elapsed(stream);
	if (!runs)
		return HRTIMER_NORESTART;
	hrtimer_forward_now(t, period());
	return HRTIMER_RESTART;
}

static int on_open(struct snd_pcm_substream *s)
{
	s->runtime->hw = (struct snd_pcm_hardware){
		.info = SNDRV_PCM_INFO_MMAP | SNDRV_PCM_INFO_MMAP_VALID | SNDRV_PCM_INFO_INTERLEAVED,
		.formats = SNDRV_PCM_FMTBIT_S16_LE, .rates = SNDRV_PCM_RATE_CONTINUOUS,
		.rate_min = 8000, .rate_max = 22050, .channels_min = 1, .channels_max = 1,
		.buffer_bytes_max = 131072, .period_bytes_min = 4096, .period_bytes_max = 131072,
		.periods_min = 1, .periods_max = 1024,
	};
	stream = s;
	note("open", 0);
	return 0;
}

static int on_close(struct snd_pcm_substream *s)
{
	hrtimer_cancel(&timer);
	note("close", 0);
	return 0;
}

/* Like the real driver's, this ring is not cleared between streams. */
static int on_params(struct snd_pcm_substream *s, struct snd_pcm_hw_params *p)
{
	return snd_pcm_lib_malloc_pages(s, params_buffer_bytes(p));
}

static int on_prepare(struct snd_pcm_substream *s)
{
	hrtimer_cancel(&timer);
	played = 0;
	return 0;
}

static int on_trigger(struct snd_pcm_substream *s, int command)
{
	if (command != SNDRV_PCM_TRIGGER_START && command != SNDRV_PCM_TRIGGER_STOP)
		return -EINVAL;
	spin_lock(&lock);
	if (command == SNDRV_PCM_TRIGGER_START) {
		runs = true;
		began = ktime_get();
		note("start", s->runtime->buffer_size);
		hrtimer_start(&timer, began + period() + LAG_NS, HRTIMER_MODE_ABS_SOFT);
	} else {
		catch_up();
		runs = false;
		hrtimer_try_to_cancel(&timer);
		/* Above zero: so many stale frames were played. */
		note("stop", (long)played - (long)s->runtime->control->appl_ptr);
	}
	spin_unlock(&lock);
	return 0;
}

static snd_pcm_uframes_t on_pointer(struct snd_pcm_substream *s)
{
	spin_lock(&lock);
	catch_up();
	spin_unlock(&lock);
	return played % (u32)s->runtime->buffer_size;
}

static const struct snd_pcm_ops ops = {
	.open = on_open, .close = on_close, .hw_params = on_params, .hw_free = snd_pcm_lib_free_pages,
	.prepare = on_prepare, .trigger = on_trigger, .pointer = on_pointer,
};

static int volume_info(struct snd_kcontrol *k, struct snd_ctl_elem_info *info)
{
	info->type = SNDRV_CTL_ELEM_TYPE_INTEGER;
	info->count = 1;
	info->value.integer.max = 256;
	return 0;
}

static int volume_get(struct snd_kcontrol *k, struct snd_ctl_elem_value *v)
{
	v->value.integer.value[0] = volumes[k->private_value];
	return 0;
}

static int volume_put(struct snd_kcontrol *k, struct snd_ctl_elem_value *v)
{
	long value = clamp(v->value.integer.value[0], 0L, 256L);

	if (value == volumes[0]) /* the real driver's slip: both controls compare with Beep */
		return 0;
	volumes[k->private_value] = value;
	note(k->private_value ? "volume" : "beep", value);
	return 1;
}

static ssize_t read_heard(struct file *f, char __user *to, size_t n, loff_t *at)
{
	return simple_read_from_buffer(to, n, at, heard, heard_size);
}

static ssize_t read_log(struct file *f, char __user *to, size_t n, loff_t *at)
{
	return simple_read_from_buffer(to, n, at, events, events_size);
}

static const struct proc_ops heard_ops = { .proc_read = read_heard };
static const struct proc_ops log_ops = { .proc_read = read_log };

static int __init begin(void)
{
	struct snd_pcm *pcm;
	int i;

	heard = vmalloc(HEARD_BYTES);
	events = vmalloc(LOG_BYTES);
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_ABS_SOFT);
	timer.function = on_period;
	device = platform_device_register_simple("ev3card", -1, NULL, 0);
	if (!heard || !events || IS_ERR(device) ||
	    snd_card_new(&device->dev, -1, "legoev3", THIS_MODULE, 0, &card) ||
	    snd_pcm_new(card, "PWM", 0, 1, 0, &pcm))
		return -ENOMEM;
	strscpy(card->driver, "snd-legoev3", sizeof(card->driver));
	snd_pcm_set_ops(pcm, SNDRV_PCM_STREAM_PLAYBACK, &ops);
	snd_pcm_lib_preallocate_pages_for_all(pcm, SNDRV_DMA_TYPE_CONTINUOUS, NULL, 131072, 131072);
	for (i = 0; i < 2; i++) {
		struct snd_kcontrol_new control = {
			.iface = SNDRV_CTL_ELEM_IFACE_MIXER, .private_value = i,
			.name = i ? "PCM Playback Volume" : "Beep Playback Volume",
			.info = volume_info, .get = volume_get, .put = volume_put,
		};
		snd_ctl_add(card, snd_ctl_new1(&control, NULL));
	}
	proc_create("ev3card_heard", 0444, NULL, &heard_ops);
	proc_create("ev3card_log", 0444, NULL, &log_ops);
	return snd_card_register(card);
}
module_init(begin);
MODULE_LICENSE("GPL");
