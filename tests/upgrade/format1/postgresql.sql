SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.procrastinate_job_event_type AS ENUM (
    'deferred',
    'started',
    'deferred_for_retry',
    'failed',
    'succeeded',
    'cancelled',
    'abort_requested',
    'aborted',
    'scheduled',
    'retried'
);
CREATE TYPE public.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);
CREATE TYPE public.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);
CREATE FUNCTION public.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status = 'todo'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        IF abort THEN
            UPDATE procrastinate_jobs
            SET abort_requested = true,
                status = CASE status
                    WHEN 'todo' THEN 'cancelled'::procrastinate_job_status ELSE status
                END
            WHERE id = job_id AND status IN ('todo', 'doing')
            RETURNING id INTO _job_id;
        ELSE
            UPDATE procrastinate_jobs
            SET status = 'cancelled'::procrastinate_job_status
            WHERE id = job_id AND status = 'todo'
            RETURNING id INTO _job_id;
        END IF;
    END IF;
    RETURN _job_id;
END;
$$;
CREATE FUNCTION public.procrastinate_defer_jobs_v1(jobs public.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    job_ids bigint[];
BEGIN
    WITH inserted_jobs AS (
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, queueing_lock, args, scheduled_at)
        SELECT (job).queue_name,
               (job).task_name,
               (job).priority,
               (job).lock,
               (job).queueing_lock,
               (job).args,
               (job).scheduled_at
        FROM unnest(jobs) AS job
        RETURNING id
    )
    SELECT array_agg(id) FROM inserted_jobs INTO job_ids;
    RETURN job_ids;
END;
$$;
CREATE FUNCTION public.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
	_job_id bigint;
	_defer_id bigint;
BEGIN
    INSERT
        INTO procrastinate_periodic_defers (task_name, periodic_id, defer_timestamp)
        VALUES (_task_name, _periodic_id, _defer_timestamp)
        ON CONFLICT DO NOTHING
        RETURNING id into _defer_id;
    IF _defer_id IS NULL THEN
        RETURN NULL;
    END IF;
    UPDATE procrastinate_periodic_defers
        SET job_id = (
            SELECT COALESCE((
                SELECT unnest(procrastinate_defer_jobs_v1(
                    ARRAY[
                        ROW(
                            _queue_name,
                            _task_name,
                            _priority,
                            _lock,
                            _queueing_lock,
                            _args,
                            NULL::timestamptz
                        )
                    ]::procrastinate_job_to_defer_v1[]
                ))
            ), NULL)
        )
        WHERE id = _defer_id
        RETURNING job_id INTO _job_id;
    DELETE
        FROM procrastinate_periodic_defers
        USING (
            SELECT id
            FROM procrastinate_periodic_defers
            WHERE procrastinate_periodic_defers.task_name = _task_name
            AND procrastinate_periodic_defers.periodic_id = _periodic_id
            AND procrastinate_periodic_defers.defer_timestamp < _defer_timestamp
            ORDER BY id
            FOR UPDATE
        ) to_delete
        WHERE procrastinate_periodic_defers.id = to_delete.id;
    RETURN _job_id;
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status public.procrastinate_job_status DEFAULT 'todo'::public.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    queueing_lock text,
    priority integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::public.procrastinate_job_status) AND (abort_requested = true))))
);
CREATE FUNCTION public.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS public.procrastinate_jobs
    LANGUAGE plpgsql
    AS $$
DECLARE
	found_jobs procrastinate_jobs;
BEGIN
    WITH candidate AS (
        SELECT jobs.*
            FROM procrastinate_jobs AS jobs
            WHERE
                -- reject the job if its lock has earlier or higher priority jobs
                NOT EXISTS (
                    SELECT 1
                        FROM procrastinate_jobs AS other_jobs
                        WHERE
                            jobs.lock IS NOT NULL
                            AND other_jobs.lock = jobs.lock
                            AND (
                                -- job with same lock is already running
                                other_jobs.status = 'doing'
                                OR
                                -- job with same lock is waiting and has higher priority (or same priority but was queued first)
                                (
                                    other_jobs.status = 'todo'
                                    AND (
                                        other_jobs.priority > jobs.priority
                                        OR (
                                        other_jobs.priority = jobs.priority
                                        AND other_jobs.id < jobs.id
                                        )
                                    )
                                )
                            )
                )
                AND jobs.status = 'todo'
                AND (target_queue_names IS NULL OR jobs.queue_name = ANY( target_queue_names ))
                AND (jobs.scheduled_at IS NULL OR jobs.scheduled_at <= now())
            ORDER BY jobs.priority DESC, jobs.id ASC LIMIT 1
            FOR UPDATE OF jobs SKIP LOCKED
    )
    UPDATE procrastinate_jobs
        SET status = 'doing', worker_id = p_worker_id
        FROM candidate
        WHERE procrastinate_jobs.id = candidate.id
        RETURNING procrastinate_jobs.* INTO found_jobs;
 RETURN found_jobs;
END;
$$;
CREATE FUNCTION public.procrastinate_finish_job_v1(job_id bigint, end_status public.procrastinate_job_status, delete_job boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF end_status NOT IN ('succeeded', 'failed', 'aborted') THEN
        RAISE 'End status should be either "succeeded", "failed" or "aborted" (job id: %)', job_id;
    END IF;
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = end_status,
            abort_requested = false,
            attempts = CASE status
                WHEN 'doing' THEN attempts + 1 ELSE attempts
            END
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" or "todo" status (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'abort_job_requested', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'job_inserted', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;
CREATE FUNCTION public.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;
CREATE FUNCTION public.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
BEGIN
    SELECT abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status = 'doing'
    FOR UPDATE
    INTO _abort_requested;
    IF _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" status (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
    _current_status procrastinate_job_status;
BEGIN
    SELECT status, abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status IN ('doing', 'failed')
    FOR UPDATE
    INTO _current_status, _abort_requested;
    IF _current_status = 'doing' AND _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status IN ('doing', 'failed')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or has an invalid status to retry (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    WITH t AS (
        SELECT CASE
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND NEW.status = 'doing'::procrastinate_job_status
                THEN 'started'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'deferred_for_retry'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'failed'::procrastinate_job_status
                THEN 'failed'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'succeeded'::procrastinate_job_status
                THEN 'succeeded'::procrastinate_job_event_type
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND (
                    NEW.status = 'cancelled'::procrastinate_job_status
                    OR NEW.status = 'failed'::procrastinate_job_status
                    OR NEW.status = 'succeeded'::procrastinate_job_status
                )
                THEN 'cancelled'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'aborted'::procrastinate_job_status
                THEN 'aborted'::procrastinate_job_event_type
            WHEN OLD.status = 'failed'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'retried'::procrastinate_job_event_type
            ELSE NULL
        END as event_type
    )
    INSERT INTO procrastinate_events(job_id, type)
        SELECT NEW.id, t.event_type
        FROM t
        WHERE t.event_type IS NOT NULL;
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;
CREATE FUNCTION public.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;
CREATE FUNCTION public.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;
CREATE TABLE public.auth_group (
    id integer NOT NULL,
    name character varying(150) NOT NULL
);
ALTER TABLE public.auth_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_group_permissions (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.auth_group_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_permission (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    content_type_id integer NOT NULL,
    codename character varying(100) NOT NULL
);
ALTER TABLE public.auth_permission ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_permission_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_user (
    id integer NOT NULL,
    password character varying(128) NOT NULL,
    last_login timestamp with time zone,
    is_superuser boolean NOT NULL,
    username character varying(150) NOT NULL,
    first_name character varying(150) NOT NULL,
    last_name character varying(150) NOT NULL,
    email character varying(254) NOT NULL,
    is_staff boolean NOT NULL,
    is_active boolean NOT NULL,
    date_joined timestamp with time zone NOT NULL
);
CREATE TABLE public.auth_user_groups (
    id bigint NOT NULL,
    user_id integer NOT NULL,
    group_id integer NOT NULL
);
ALTER TABLE public.auth_user_groups ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.auth_user ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_user_user_permissions (
    id bigint NOT NULL,
    user_id integer NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.auth_user_user_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_user_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.axes_accessattempt (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    get_data text NOT NULL,
    post_data text NOT NULL,
    failures_since_start integer NOT NULL,
    CONSTRAINT axes_accessattempt_failures_since_start_check CHECK ((failures_since_start >= 0))
);
ALTER TABLE public.axes_accessattempt ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accessattempt_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.axes_accessattemptexpiration (
    access_attempt_id integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.axes_accessfailurelog (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    locked_out boolean NOT NULL
);
ALTER TABLE public.axes_accessfailurelog ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accessfailurelog_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.axes_accesslog (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    logout_time timestamp with time zone,
    session_hash character varying(64) NOT NULL
);
ALTER TABLE public.axes_accesslog ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accesslog_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_admin_log (
    id integer NOT NULL,
    action_time timestamp with time zone NOT NULL,
    object_id text,
    object_repr character varying(200) NOT NULL,
    action_flag smallint NOT NULL,
    change_message text NOT NULL,
    content_type_id integer,
    user_id integer NOT NULL,
    CONSTRAINT django_admin_log_action_flag_check CHECK ((action_flag >= 0))
);
ALTER TABLE public.django_admin_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_admin_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);
ALTER TABLE public.django_content_type ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_content_type_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_migrations (
    id bigint NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp with time zone NOT NULL
);
ALTER TABLE public.django_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_session (
    session_key character varying(40) NOT NULL,
    session_data text NOT NULL,
    expire_date timestamp with time zone NOT NULL
);
CREATE TABLE public.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type public.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);
CREATE SEQUENCE public.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_events_id_seq OWNED BY public.procrastinate_events.id;
CREATE SEQUENCE public.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_jobs_id_seq OWNED BY public.procrastinate_jobs.id;
CREATE TABLE public.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);
CREATE SEQUENCE public.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_periodic_defers_id_seq OWNED BY public.procrastinate_periodic_defers.id;
CREATE TABLE public.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_agent (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    document jsonb NOT NULL,
    description text NOT NULL,
    file text NOT NULL,
    file_hash character varying(32) NOT NULL,
    text text NOT NULL,
    problem text NOT NULL,
    broken boolean NOT NULL,
    kind text NOT NULL,
    address text NOT NULL,
    skills text NOT NULL
);
ALTER TABLE public.routesapp_agent ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_agent_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_agentstate (
    name text NOT NULL,
    paused_at double precision,
    paused_by text NOT NULL,
    down_since double precision,
    down_reason text NOT NULL,
    card_skills jsonb
);
CREATE TABLE public.routesapp_alarm (
    source text NOT NULL,
    due_at double precision NOT NULL
);
CREATE TABLE public.routesapp_apikey (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    role character varying(20) NOT NULL,
    topics jsonb NOT NULL,
    digest character varying(64) NOT NULL,
    hint character varying(12) NOT NULL,
    created_at double precision NOT NULL,
    created_by text NOT NULL,
    revoked_at double precision
);
ALTER TABLE public.routesapp_apikey ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_apikey_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_approval (
    id text NOT NULL,
    key text NOT NULL,
    kind text NOT NULL,
    agent text NOT NULL,
    skill text NOT NULL,
    prompt text NOT NULL,
    input text NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision NOT NULL,
    state text NOT NULL,
    text text NOT NULL,
    answered_by text,
    answered_at double precision,
    execution_id text NOT NULL
);
CREATE TABLE public.routesapp_change (
    id bigint NOT NULL,
    at double precision NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    action text NOT NULL,
    by text NOT NULL,
    file text NOT NULL,
    diff text NOT NULL
);
ALTER TABLE public.routesapp_change ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_checkpoint (
    id bigint NOT NULL,
    turn text NOT NULL,
    agent text NOT NULL,
    call text NOT NULL,
    value_json text NOT NULL,
    abandoned boolean NOT NULL,
    execution_id text NOT NULL
);
ALTER TABLE public.routesapp_checkpoint ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_checkpoint_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_conversation (
    agent text NOT NULL,
    subject text NOT NULL,
    memory_json text NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE public.routesapp_delivery (
    id bigint NOT NULL,
    source text NOT NULL,
    at double precision NOT NULL,
    outcome text NOT NULL,
    reason text NOT NULL,
    topic text NOT NULL,
    event_id text
);
ALTER TABLE public.routesapp_delivery ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_droptally (
    reason text NOT NULL,
    agent text NOT NULL,
    count integer NOT NULL,
    latest text NOT NULL,
    due_at double precision NOT NULL
);
CREATE TABLE public.routesapp_event (
    seq bigint NOT NULL,
    id text NOT NULL,
    topic text NOT NULL,
    payload_json text NOT NULL,
    correlation_id text NOT NULL,
    subject text,
    actor text,
    received_at double precision NOT NULL,
    dedup_key text,
    parent_id text,
    origin_id text,
    hop integer NOT NULL,
    quiet boolean NOT NULL,
    source text,
    reply_to text,
    own boolean NOT NULL,
    refusal text,
    routed_with text,
    matched integer NOT NULL
)
WITH (vacuum_index_cleanup='on', autovacuum_analyze_scale_factor='0', autovacuum_analyze_threshold='2000', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='50000');
ALTER TABLE public.routesapp_event ALTER COLUMN seq ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_event_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_execution (
    id text NOT NULL,
    correlation_id text NOT NULL,
    subject text,
    hop integer NOT NULL,
    quiet boolean NOT NULL,
    skill text NOT NULL,
    agent text,
    route text,
    routed_by text NOT NULL,
    retry_of text,
    replies boolean NOT NULL,
    status text NOT NULL,
    reason text,
    detail text NOT NULL,
    text text NOT NULL,
    verdict text,
    attempts integer NOT NULL,
    total_tokens bigint NOT NULL,
    tool_calls integer NOT NULL,
    turns integer NOT NULL,
    tree_json text,
    created_at double precision NOT NULL,
    started_at double precision,
    finished_at double precision,
    run_at double precision,
    burst_at double precision,
    claim integer NOT NULL,
    crashes integer DEFAULT 0 NOT NULL,
    unannounced boolean NOT NULL,
    event_id text NOT NULL
)
WITH (vacuum_index_cleanup='on', autovacuum_analyze_scale_factor='0', autovacuum_analyze_threshold='2000', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='50000');
CREATE TABLE public.routesapp_journalentry (
    id bigint NOT NULL,
    key text NOT NULL,
    entry_json text NOT NULL,
    execution_id text NOT NULL
);
ALTER TABLE public.routesapp_journalentry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_journalentry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_lastgood (
    noun text NOT NULL,
    text text
);
CREATE TABLE public.routesapp_mark (
    key text NOT NULL,
    cause text NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.routesapp_member (
    name text NOT NULL,
    url text NOT NULL,
    elected boolean NOT NULL,
    workspace_hash text NOT NULL,
    loaded_at double precision NOT NULL,
    started_at double precision NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.routesapp_reply (
    id text NOT NULL,
    key text NOT NULL,
    kind text NOT NULL,
    source text NOT NULL,
    "to" text NOT NULL,
    text text NOT NULL,
    created_at double precision NOT NULL,
    state text NOT NULL,
    run_at double precision NOT NULL,
    attempts integer NOT NULL,
    detail text NOT NULL,
    url text NOT NULL,
    finished_at double precision,
    execution_id text NOT NULL
);
CREATE TABLE public.routesapp_route (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    document jsonb NOT NULL,
    description text NOT NULL,
    file text NOT NULL,
    file_hash character varying(32) NOT NULL,
    text text NOT NULL,
    problem text NOT NULL,
    broken boolean NOT NULL,
    topic text NOT NULL,
    skill text NOT NULL,
    agent text NOT NULL,
    enabled boolean NOT NULL
);
ALTER TABLE public.routesapp_route ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_route_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_source (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    document jsonb NOT NULL,
    description text NOT NULL,
    file text NOT NULL,
    file_hash character varying(32) NOT NULL,
    text text NOT NULL,
    problem text NOT NULL,
    broken boolean NOT NULL,
    kind text NOT NULL,
    enabled boolean NOT NULL
);
ALTER TABLE public.routesapp_source ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routesapp_source_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.routesapp_spend (
    day integer NOT NULL,
    route text NOT NULL,
    tokens bigint NOT NULL
);
CREATE TABLE public.routesapp_usage (
    agent text NOT NULL,
    second bigint NOT NULL,
    executions integer NOT NULL,
    tokens bigint NOT NULL
);
ALTER TABLE ONLY public.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_events_id_seq'::regclass);
ALTER TABLE ONLY public.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_jobs_id_seq'::regclass);
ALTER TABLE ONLY public.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_periodic_defers_id_seq'::regclass);
INSERT INTO public.auth_group VALUES (1, 'viewer');
INSERT INTO public.auth_group VALUES (2, 'publisher');
INSERT INTO public.auth_group VALUES (3, 'operator');
INSERT INTO public.auth_group VALUES (4, 'admin');
INSERT INTO public.auth_group_permissions VALUES (1, 1, 34);
INSERT INTO public.auth_group_permissions VALUES (2, 1, 67);
INSERT INTO public.auth_group_permissions VALUES (3, 1, 5);
INSERT INTO public.auth_group_permissions VALUES (4, 1, 39);
INSERT INTO public.auth_group_permissions VALUES (5, 1, 72);
INSERT INTO public.auth_group_permissions VALUES (6, 1, 9);
INSERT INTO public.auth_group_permissions VALUES (7, 1, 71);
INSERT INTO public.auth_group_permissions VALUES (8, 1, 43);
INSERT INTO public.auth_group_permissions VALUES (9, 1, 13);
INSERT INTO public.auth_group_permissions VALUES (10, 1, 47);
INSERT INTO public.auth_group_permissions VALUES (11, 1, 18);
INSERT INTO public.auth_group_permissions VALUES (12, 1, 51);
INSERT INTO public.auth_group_permissions VALUES (13, 1, 22);
INSERT INTO public.auth_group_permissions VALUES (14, 1, 55);
INSERT INTO public.auth_group_permissions VALUES (15, 1, 26);
INSERT INTO public.auth_group_permissions VALUES (16, 1, 59);
INSERT INTO public.auth_group_permissions VALUES (17, 1, 30);
INSERT INTO public.auth_group_permissions VALUES (18, 1, 63);
INSERT INTO public.auth_group_permissions VALUES (19, 2, 6);
INSERT INTO public.auth_group_permissions VALUES (20, 3, 5);
INSERT INTO public.auth_group_permissions VALUES (21, 3, 6);
INSERT INTO public.auth_group_permissions VALUES (22, 3, 9);
INSERT INTO public.auth_group_permissions VALUES (23, 3, 13);
INSERT INTO public.auth_group_permissions VALUES (24, 3, 14);
INSERT INTO public.auth_group_permissions VALUES (25, 3, 18);
INSERT INTO public.auth_group_permissions VALUES (26, 3, 22);
INSERT INTO public.auth_group_permissions VALUES (27, 3, 24);
INSERT INTO public.auth_group_permissions VALUES (28, 3, 26);
INSERT INTO public.auth_group_permissions VALUES (29, 3, 28);
INSERT INTO public.auth_group_permissions VALUES (30, 3, 30);
INSERT INTO public.auth_group_permissions VALUES (31, 3, 34);
INSERT INTO public.auth_group_permissions VALUES (32, 3, 35);
INSERT INTO public.auth_group_permissions VALUES (33, 3, 39);
INSERT INTO public.auth_group_permissions VALUES (34, 3, 43);
INSERT INTO public.auth_group_permissions VALUES (35, 3, 47);
INSERT INTO public.auth_group_permissions VALUES (36, 3, 51);
INSERT INTO public.auth_group_permissions VALUES (37, 3, 55);
INSERT INTO public.auth_group_permissions VALUES (38, 3, 59);
INSERT INTO public.auth_group_permissions VALUES (39, 3, 60);
INSERT INTO public.auth_group_permissions VALUES (40, 3, 61);
INSERT INTO public.auth_group_permissions VALUES (41, 3, 62);
INSERT INTO public.auth_group_permissions VALUES (42, 3, 63);
INSERT INTO public.auth_group_permissions VALUES (43, 3, 67);
INSERT INTO public.auth_group_permissions VALUES (44, 3, 71);
INSERT INTO public.auth_group_permissions VALUES (45, 3, 72);
INSERT INTO public.auth_group_permissions VALUES (46, 4, 1);
INSERT INTO public.auth_group_permissions VALUES (47, 4, 2);
INSERT INTO public.auth_group_permissions VALUES (48, 4, 3);
INSERT INTO public.auth_group_permissions VALUES (49, 4, 4);
INSERT INTO public.auth_group_permissions VALUES (50, 4, 5);
INSERT INTO public.auth_group_permissions VALUES (51, 4, 6);
INSERT INTO public.auth_group_permissions VALUES (52, 4, 7);
INSERT INTO public.auth_group_permissions VALUES (53, 4, 8);
INSERT INTO public.auth_group_permissions VALUES (54, 4, 9);
INSERT INTO public.auth_group_permissions VALUES (55, 4, 10);
INSERT INTO public.auth_group_permissions VALUES (56, 4, 11);
INSERT INTO public.auth_group_permissions VALUES (57, 4, 12);
INSERT INTO public.auth_group_permissions VALUES (58, 4, 13);
INSERT INTO public.auth_group_permissions VALUES (59, 4, 14);
INSERT INTO public.auth_group_permissions VALUES (60, 4, 15);
INSERT INTO public.auth_group_permissions VALUES (61, 4, 16);
INSERT INTO public.auth_group_permissions VALUES (62, 4, 17);
INSERT INTO public.auth_group_permissions VALUES (63, 4, 18);
INSERT INTO public.auth_group_permissions VALUES (64, 4, 19);
INSERT INTO public.auth_group_permissions VALUES (65, 4, 20);
INSERT INTO public.auth_group_permissions VALUES (66, 4, 21);
INSERT INTO public.auth_group_permissions VALUES (67, 4, 22);
INSERT INTO public.auth_group_permissions VALUES (68, 4, 23);
INSERT INTO public.auth_group_permissions VALUES (69, 4, 24);
INSERT INTO public.auth_group_permissions VALUES (70, 4, 25);
INSERT INTO public.auth_group_permissions VALUES (71, 4, 26);
INSERT INTO public.auth_group_permissions VALUES (72, 4, 27);
INSERT INTO public.auth_group_permissions VALUES (73, 4, 28);
INSERT INTO public.auth_group_permissions VALUES (74, 4, 29);
INSERT INTO public.auth_group_permissions VALUES (75, 4, 30);
INSERT INTO public.auth_group_permissions VALUES (76, 4, 31);
INSERT INTO public.auth_group_permissions VALUES (77, 4, 32);
INSERT INTO public.auth_group_permissions VALUES (78, 4, 33);
INSERT INTO public.auth_group_permissions VALUES (79, 4, 34);
INSERT INTO public.auth_group_permissions VALUES (80, 4, 35);
INSERT INTO public.auth_group_permissions VALUES (81, 4, 36);
INSERT INTO public.auth_group_permissions VALUES (82, 4, 37);
INSERT INTO public.auth_group_permissions VALUES (83, 4, 38);
INSERT INTO public.auth_group_permissions VALUES (84, 4, 39);
INSERT INTO public.auth_group_permissions VALUES (85, 4, 40);
INSERT INTO public.auth_group_permissions VALUES (86, 4, 41);
INSERT INTO public.auth_group_permissions VALUES (87, 4, 42);
INSERT INTO public.auth_group_permissions VALUES (88, 4, 43);
INSERT INTO public.auth_group_permissions VALUES (89, 4, 44);
INSERT INTO public.auth_group_permissions VALUES (90, 4, 45);
INSERT INTO public.auth_group_permissions VALUES (91, 4, 46);
INSERT INTO public.auth_group_permissions VALUES (92, 4, 47);
INSERT INTO public.auth_group_permissions VALUES (93, 4, 48);
INSERT INTO public.auth_group_permissions VALUES (94, 4, 49);
INSERT INTO public.auth_group_permissions VALUES (95, 4, 50);
INSERT INTO public.auth_group_permissions VALUES (96, 4, 51);
INSERT INTO public.auth_group_permissions VALUES (97, 4, 52);
INSERT INTO public.auth_group_permissions VALUES (98, 4, 53);
INSERT INTO public.auth_group_permissions VALUES (99, 4, 54);
INSERT INTO public.auth_group_permissions VALUES (100, 4, 55);
INSERT INTO public.auth_group_permissions VALUES (101, 4, 56);
INSERT INTO public.auth_group_permissions VALUES (102, 4, 57);
INSERT INTO public.auth_group_permissions VALUES (103, 4, 58);
INSERT INTO public.auth_group_permissions VALUES (104, 4, 59);
INSERT INTO public.auth_group_permissions VALUES (105, 4, 60);
INSERT INTO public.auth_group_permissions VALUES (106, 4, 61);
INSERT INTO public.auth_group_permissions VALUES (107, 4, 62);
INSERT INTO public.auth_group_permissions VALUES (108, 4, 63);
INSERT INTO public.auth_group_permissions VALUES (109, 4, 64);
INSERT INTO public.auth_group_permissions VALUES (110, 4, 65);
INSERT INTO public.auth_group_permissions VALUES (111, 4, 66);
INSERT INTO public.auth_group_permissions VALUES (112, 4, 67);
INSERT INTO public.auth_group_permissions VALUES (113, 4, 68);
INSERT INTO public.auth_group_permissions VALUES (114, 4, 69);
INSERT INTO public.auth_group_permissions VALUES (115, 4, 70);
INSERT INTO public.auth_group_permissions VALUES (116, 4, 71);
INSERT INTO public.auth_group_permissions VALUES (117, 4, 72);
INSERT INTO public.auth_group_permissions VALUES (118, 4, 73);
INSERT INTO public.auth_group_permissions VALUES (119, 4, 74);
INSERT INTO public.auth_group_permissions VALUES (120, 4, 75);
INSERT INTO public.auth_group_permissions VALUES (121, 4, 76);
INSERT INTO public.auth_group_permissions VALUES (122, 4, 77);
INSERT INTO public.auth_group_permissions VALUES (123, 4, 78);
INSERT INTO public.auth_group_permissions VALUES (124, 4, 79);
INSERT INTO public.auth_group_permissions VALUES (125, 4, 80);
INSERT INTO public.auth_group_permissions VALUES (126, 4, 81);
INSERT INTO public.auth_group_permissions VALUES (127, 4, 82);
INSERT INTO public.auth_group_permissions VALUES (128, 4, 83);
INSERT INTO public.auth_group_permissions VALUES (129, 4, 84);
INSERT INTO public.auth_group_permissions VALUES (130, 4, 85);
INSERT INTO public.auth_group_permissions VALUES (131, 4, 86);
INSERT INTO public.auth_group_permissions VALUES (132, 4, 87);
INSERT INTO public.auth_group_permissions VALUES (133, 4, 88);
INSERT INTO public.auth_group_permissions VALUES (134, 4, 89);
INSERT INTO public.auth_group_permissions VALUES (135, 4, 90);
INSERT INTO public.auth_group_permissions VALUES (136, 4, 91);
INSERT INTO public.auth_group_permissions VALUES (137, 4, 92);
INSERT INTO public.auth_group_permissions VALUES (138, 4, 93);
INSERT INTO public.auth_group_permissions VALUES (139, 4, 94);
INSERT INTO public.auth_group_permissions VALUES (140, 4, 95);
INSERT INTO public.auth_group_permissions VALUES (141, 4, 96);
INSERT INTO public.auth_group_permissions VALUES (142, 4, 97);
INSERT INTO public.auth_group_permissions VALUES (143, 4, 98);
INSERT INTO public.auth_group_permissions VALUES (144, 4, 99);
INSERT INTO public.auth_group_permissions VALUES (145, 4, 100);
INSERT INTO public.auth_group_permissions VALUES (146, 4, 101);
INSERT INTO public.auth_group_permissions VALUES (147, 4, 102);
INSERT INTO public.auth_group_permissions VALUES (148, 4, 103);
INSERT INTO public.auth_group_permissions VALUES (149, 4, 104);
INSERT INTO public.auth_group_permissions VALUES (150, 4, 105);
INSERT INTO public.auth_group_permissions VALUES (151, 4, 106);
INSERT INTO public.auth_group_permissions VALUES (152, 4, 107);
INSERT INTO public.auth_group_permissions VALUES (153, 4, 108);
INSERT INTO public.auth_group_permissions VALUES (154, 4, 109);
INSERT INTO public.auth_group_permissions VALUES (155, 4, 110);
INSERT INTO public.auth_group_permissions VALUES (156, 4, 111);
INSERT INTO public.auth_group_permissions VALUES (157, 4, 112);
INSERT INTO public.auth_group_permissions VALUES (158, 4, 113);
INSERT INTO public.auth_group_permissions VALUES (159, 4, 114);
INSERT INTO public.auth_group_permissions VALUES (160, 4, 115);
INSERT INTO public.auth_group_permissions VALUES (161, 4, 116);
INSERT INTO public.auth_group_permissions VALUES (162, 4, 117);
INSERT INTO public.auth_group_permissions VALUES (163, 4, 118);
INSERT INTO public.auth_group_permissions VALUES (164, 4, 119);
INSERT INTO public.auth_group_permissions VALUES (165, 4, 120);
INSERT INTO public.auth_group_permissions VALUES (166, 4, 121);
INSERT INTO public.auth_group_permissions VALUES (167, 4, 122);
INSERT INTO public.auth_group_permissions VALUES (168, 4, 123);
INSERT INTO public.auth_group_permissions VALUES (169, 4, 124);
INSERT INTO public.auth_group_permissions VALUES (170, 4, 125);
INSERT INTO public.auth_group_permissions VALUES (171, 4, 126);
INSERT INTO public.auth_group_permissions VALUES (172, 4, 127);
INSERT INTO public.auth_group_permissions VALUES (173, 4, 128);
INSERT INTO public.auth_permission VALUES (1, 'Can add API key', 1, 'add_apikey');
INSERT INTO public.auth_permission VALUES (2, 'Can change API key', 1, 'change_apikey');
INSERT INTO public.auth_permission VALUES (3, 'Can delete API key', 1, 'delete_apikey');
INSERT INTO public.auth_permission VALUES (4, 'Can view API key', 1, 'view_apikey');
INSERT INTO public.auth_permission VALUES (5, 'Can view delivery', 2, 'view_delivery');
INSERT INTO public.auth_permission VALUES (6, 'Can add event', 4, 'add_event');
INSERT INTO public.auth_permission VALUES (7, 'Can change event', 4, 'change_event');
INSERT INTO public.auth_permission VALUES (8, 'Can delete event', 4, 'delete_event');
INSERT INTO public.auth_permission VALUES (9, 'Can view event', 4, 'view_event');
INSERT INTO public.auth_permission VALUES (10, 'Can add execution', 5, 'add_execution');
INSERT INTO public.auth_permission VALUES (11, 'Can change execution', 5, 'change_execution');
INSERT INTO public.auth_permission VALUES (12, 'Can delete execution', 5, 'delete_execution');
INSERT INTO public.auth_permission VALUES (13, 'Can view execution', 5, 'view_execution');
INSERT INTO public.auth_permission VALUES (14, 'Can start, answer, interrupt and retry executions', 5, 'control_execution');
INSERT INTO public.auth_permission VALUES (15, 'Can add journal entry', 6, 'add_journalentry');
INSERT INTO public.auth_permission VALUES (16, 'Can change journal entry', 6, 'change_journalentry');
INSERT INTO public.auth_permission VALUES (17, 'Can delete journal entry', 6, 'delete_journalentry');
INSERT INTO public.auth_permission VALUES (18, 'Can view journal entry', 6, 'view_journalentry');
INSERT INTO public.auth_permission VALUES (19, 'Can add checkpoint', 7, 'add_checkpoint');
INSERT INTO public.auth_permission VALUES (20, 'Can change checkpoint', 7, 'change_checkpoint');
INSERT INTO public.auth_permission VALUES (21, 'Can delete checkpoint', 7, 'delete_checkpoint');
INSERT INTO public.auth_permission VALUES (22, 'Can view checkpoint', 7, 'view_checkpoint');
INSERT INTO public.auth_permission VALUES (23, 'Can add approval', 8, 'add_approval');
INSERT INTO public.auth_permission VALUES (24, 'Can change approval', 8, 'change_approval');
INSERT INTO public.auth_permission VALUES (25, 'Can delete approval', 8, 'delete_approval');
INSERT INTO public.auth_permission VALUES (26, 'Can view approval', 8, 'view_approval');
INSERT INTO public.auth_permission VALUES (27, 'Can add reply', 9, 'add_reply');
INSERT INTO public.auth_permission VALUES (28, 'Can change reply', 9, 'change_reply');
INSERT INTO public.auth_permission VALUES (29, 'Can delete reply', 9, 'delete_reply');
INSERT INTO public.auth_permission VALUES (30, 'Can view reply', 9, 'view_reply');
INSERT INTO public.auth_permission VALUES (31, 'Can add agent state', 10, 'add_agentstate');
INSERT INTO public.auth_permission VALUES (32, 'Can change agent state', 10, 'change_agentstate');
INSERT INTO public.auth_permission VALUES (33, 'Can delete agent state', 10, 'delete_agentstate');
INSERT INTO public.auth_permission VALUES (34, 'Can view agent state', 10, 'view_agentstate');
INSERT INTO public.auth_permission VALUES (35, 'Can pause, resume and test agents', 10, 'pause_agent');
INSERT INTO public.auth_permission VALUES (36, 'Can add mark', 11, 'add_mark');
INSERT INTO public.auth_permission VALUES (37, 'Can change mark', 11, 'change_mark');
INSERT INTO public.auth_permission VALUES (38, 'Can delete mark', 11, 'delete_mark');
INSERT INTO public.auth_permission VALUES (39, 'Can view mark', 11, 'view_mark');
INSERT INTO public.auth_permission VALUES (40, 'Can add usage', 12, 'add_usage');
INSERT INTO public.auth_permission VALUES (41, 'Can change usage', 12, 'change_usage');
INSERT INTO public.auth_permission VALUES (42, 'Can delete usage', 12, 'delete_usage');
INSERT INTO public.auth_permission VALUES (43, 'Can view usage', 12, 'view_usage');
INSERT INTO public.auth_permission VALUES (44, 'Can add spend', 13, 'add_spend');
INSERT INTO public.auth_permission VALUES (45, 'Can change spend', 13, 'change_spend');
INSERT INTO public.auth_permission VALUES (46, 'Can delete spend', 13, 'delete_spend');
INSERT INTO public.auth_permission VALUES (47, 'Can view spend', 13, 'view_spend');
INSERT INTO public.auth_permission VALUES (48, 'Can add drop tally', 14, 'add_droptally');
INSERT INTO public.auth_permission VALUES (49, 'Can change drop tally', 14, 'change_droptally');
INSERT INTO public.auth_permission VALUES (50, 'Can delete drop tally', 14, 'delete_droptally');
INSERT INTO public.auth_permission VALUES (51, 'Can view drop tally', 14, 'view_droptally');
INSERT INTO public.auth_permission VALUES (52, 'Can add conversation', 15, 'add_conversation');
INSERT INTO public.auth_permission VALUES (53, 'Can change conversation', 15, 'change_conversation');
INSERT INTO public.auth_permission VALUES (54, 'Can delete conversation', 15, 'delete_conversation');
INSERT INTO public.auth_permission VALUES (55, 'Can view conversation', 15, 'view_conversation');
INSERT INTO public.auth_permission VALUES (56, 'Can add member', 16, 'add_member');
INSERT INTO public.auth_permission VALUES (57, 'Can change member', 16, 'change_member');
INSERT INTO public.auth_permission VALUES (58, 'Can delete member', 16, 'delete_member');
INSERT INTO public.auth_permission VALUES (59, 'Can view member', 16, 'view_member');
INSERT INTO public.auth_permission VALUES (60, 'Can add route', 17, 'add_route');
INSERT INTO public.auth_permission VALUES (61, 'Can change route', 17, 'change_route');
INSERT INTO public.auth_permission VALUES (62, 'Can delete route', 17, 'delete_route');
INSERT INTO public.auth_permission VALUES (63, 'Can view route', 17, 'view_route');
INSERT INTO public.auth_permission VALUES (64, 'Can add agent', 18, 'add_agent');
INSERT INTO public.auth_permission VALUES (65, 'Can change agent', 18, 'change_agent');
INSERT INTO public.auth_permission VALUES (66, 'Can delete agent', 18, 'delete_agent');
INSERT INTO public.auth_permission VALUES (67, 'Can view agent', 18, 'view_agent');
INSERT INTO public.auth_permission VALUES (68, 'Can add source', 19, 'add_source');
INSERT INTO public.auth_permission VALUES (69, 'Can change source', 19, 'change_source');
INSERT INTO public.auth_permission VALUES (70, 'Can delete source', 19, 'delete_source');
INSERT INTO public.auth_permission VALUES (71, 'Can view source', 19, 'view_source');
INSERT INTO public.auth_permission VALUES (72, 'Can view change', 20, 'view_change');
INSERT INTO public.auth_permission VALUES (73, 'Can add log entry', 22, 'add_logentry');
INSERT INTO public.auth_permission VALUES (74, 'Can change log entry', 22, 'change_logentry');
INSERT INTO public.auth_permission VALUES (75, 'Can delete log entry', 22, 'delete_logentry');
INSERT INTO public.auth_permission VALUES (76, 'Can view log entry', 22, 'view_logentry');
INSERT INTO public.auth_permission VALUES (77, 'Can add permission', 23, 'add_permission');
INSERT INTO public.auth_permission VALUES (78, 'Can change permission', 23, 'change_permission');
INSERT INTO public.auth_permission VALUES (79, 'Can delete permission', 23, 'delete_permission');
INSERT INTO public.auth_permission VALUES (80, 'Can view permission', 23, 'view_permission');
INSERT INTO public.auth_permission VALUES (81, 'Can add group', 24, 'add_group');
INSERT INTO public.auth_permission VALUES (82, 'Can change group', 24, 'change_group');
INSERT INTO public.auth_permission VALUES (83, 'Can delete group', 24, 'delete_group');
INSERT INTO public.auth_permission VALUES (84, 'Can view group', 24, 'view_group');
INSERT INTO public.auth_permission VALUES (85, 'Can add user', 25, 'add_user');
INSERT INTO public.auth_permission VALUES (86, 'Can change user', 25, 'change_user');
INSERT INTO public.auth_permission VALUES (87, 'Can delete user', 25, 'delete_user');
INSERT INTO public.auth_permission VALUES (88, 'Can view user', 25, 'view_user');
INSERT INTO public.auth_permission VALUES (89, 'Can add content type', 26, 'add_contenttype');
INSERT INTO public.auth_permission VALUES (90, 'Can change content type', 26, 'change_contenttype');
INSERT INTO public.auth_permission VALUES (91, 'Can delete content type', 26, 'delete_contenttype');
INSERT INTO public.auth_permission VALUES (92, 'Can view content type', 26, 'view_contenttype');
INSERT INTO public.auth_permission VALUES (93, 'Can add session', 27, 'add_session');
INSERT INTO public.auth_permission VALUES (94, 'Can change session', 27, 'change_session');
INSERT INTO public.auth_permission VALUES (95, 'Can delete session', 27, 'delete_session');
INSERT INTO public.auth_permission VALUES (96, 'Can view session', 27, 'view_session');
INSERT INTO public.auth_permission VALUES (97, 'Can add access failure', 28, 'add_accessfailurelog');
INSERT INTO public.auth_permission VALUES (98, 'Can change access failure', 28, 'change_accessfailurelog');
INSERT INTO public.auth_permission VALUES (99, 'Can delete access failure', 28, 'delete_accessfailurelog');
INSERT INTO public.auth_permission VALUES (100, 'Can view access failure', 28, 'view_accessfailurelog');
INSERT INTO public.auth_permission VALUES (101, 'Can add access attempt', 29, 'add_accessattempt');
INSERT INTO public.auth_permission VALUES (102, 'Can change access attempt', 29, 'change_accessattempt');
INSERT INTO public.auth_permission VALUES (103, 'Can delete access attempt', 29, 'delete_accessattempt');
INSERT INTO public.auth_permission VALUES (104, 'Can view access attempt', 29, 'view_accessattempt');
INSERT INTO public.auth_permission VALUES (105, 'Can add access attempt expiration', 30, 'add_accessattemptexpiration');
INSERT INTO public.auth_permission VALUES (106, 'Can change access attempt expiration', 30, 'change_accessattemptexpiration');
INSERT INTO public.auth_permission VALUES (107, 'Can delete access attempt expiration', 30, 'delete_accessattemptexpiration');
INSERT INTO public.auth_permission VALUES (108, 'Can view access attempt expiration', 30, 'view_accessattemptexpiration');
INSERT INTO public.auth_permission VALUES (109, 'Can add access log', 31, 'add_accesslog');
INSERT INTO public.auth_permission VALUES (110, 'Can change access log', 31, 'change_accesslog');
INSERT INTO public.auth_permission VALUES (111, 'Can delete access log', 31, 'delete_accesslog');
INSERT INTO public.auth_permission VALUES (112, 'Can view access log', 31, 'view_accesslog');
INSERT INTO public.auth_permission VALUES (113, 'Can add procrastinate worker', 32, 'add_procrastinateworker');
INSERT INTO public.auth_permission VALUES (114, 'Can change procrastinate worker', 32, 'change_procrastinateworker');
INSERT INTO public.auth_permission VALUES (115, 'Can delete procrastinate worker', 32, 'delete_procrastinateworker');
INSERT INTO public.auth_permission VALUES (116, 'Can view procrastinate worker', 32, 'view_procrastinateworker');
INSERT INTO public.auth_permission VALUES (117, 'Can add procrastinate job', 33, 'add_procrastinatejob');
INSERT INTO public.auth_permission VALUES (118, 'Can change procrastinate job', 33, 'change_procrastinatejob');
INSERT INTO public.auth_permission VALUES (119, 'Can delete procrastinate job', 33, 'delete_procrastinatejob');
INSERT INTO public.auth_permission VALUES (120, 'Can view procrastinate job', 33, 'view_procrastinatejob');
INSERT INTO public.auth_permission VALUES (121, 'Can add procrastinate event', 34, 'add_procrastinateevent');
INSERT INTO public.auth_permission VALUES (122, 'Can change procrastinate event', 34, 'change_procrastinateevent');
INSERT INTO public.auth_permission VALUES (123, 'Can delete procrastinate event', 34, 'delete_procrastinateevent');
INSERT INTO public.auth_permission VALUES (124, 'Can view procrastinate event', 34, 'view_procrastinateevent');
INSERT INTO public.auth_permission VALUES (125, 'Can add procrastinate periodic defer', 35, 'add_procrastinateperiodicdefer');
INSERT INTO public.auth_permission VALUES (126, 'Can change procrastinate periodic defer', 35, 'change_procrastinateperiodicdefer');
INSERT INTO public.auth_permission VALUES (127, 'Can delete procrastinate periodic defer', 35, 'delete_procrastinateperiodicdefer');
INSERT INTO public.auth_permission VALUES (128, 'Can view procrastinate periodic defer', 35, 'view_procrastinateperiodicdefer');
INSERT INTO public.auth_user VALUES (1, 'pbkdf2_sha256$1000000$1kGbFtLYmZytvnhGKaipc0$0KfUy3ubYCdkNC43+C6Duwe4mBJ+Ef4NK7KH9OiXHh4=', '2026-12-27 12:59:28.889871+00', true, 'admin', '', '', '', true, true, '2026-12-27 12:59:03.135203+00');
INSERT INTO public.auth_user VALUES (2, 'pbkdf2_sha256$1000000$LEeinmdIoJPrlRdQtBRf3g$/fW250DfghZLaxcqcZVOt37saAEfEgmJvvEdiRbF/ZY=', NULL, false, 'pat', '', '', '', true, true, '2026-12-27 12:59:30.364462+00');
INSERT INTO public.auth_user_groups VALUES (1, 1, 4);
INSERT INTO public.auth_user_groups VALUES (2, 2, 3);
INSERT INTO public.auth_user_user_permissions VALUES (1, 2, 4);
INSERT INTO public.axes_accessattempt VALUES (2, 'Python-urllib/3.11', '127.0.0.1', 'nobody', '<unknown>', '/admin/login/', '2026-12-27 12:59:21.774963+00', '', 'username=********************
password=********************
next=/admin/
csrfmiddlewaretoken=LUhS5uOsutnM1yqblbvgf7vOPyN5dnnS', 1);
INSERT INTO public.django_admin_log VALUES (1, '2026-12-27 12:59:37.162339+00', '2', 'pat', 1, '[{"added": {}}]', 25, 1);
INSERT INTO public.django_content_type VALUES (1, 'routesapp', 'apikey');
INSERT INTO public.django_content_type VALUES (2, 'routesapp', 'delivery');
INSERT INTO public.django_content_type VALUES (3, 'routesapp', 'alarm');
INSERT INTO public.django_content_type VALUES (4, 'routesapp', 'event');
INSERT INTO public.django_content_type VALUES (5, 'routesapp', 'execution');
INSERT INTO public.django_content_type VALUES (6, 'routesapp', 'journalentry');
INSERT INTO public.django_content_type VALUES (7, 'routesapp', 'checkpoint');
INSERT INTO public.django_content_type VALUES (8, 'routesapp', 'approval');
INSERT INTO public.django_content_type VALUES (9, 'routesapp', 'reply');
INSERT INTO public.django_content_type VALUES (10, 'routesapp', 'agentstate');
INSERT INTO public.django_content_type VALUES (11, 'routesapp', 'mark');
INSERT INTO public.django_content_type VALUES (12, 'routesapp', 'usage');
INSERT INTO public.django_content_type VALUES (13, 'routesapp', 'spend');
INSERT INTO public.django_content_type VALUES (14, 'routesapp', 'droptally');
INSERT INTO public.django_content_type VALUES (15, 'routesapp', 'conversation');
INSERT INTO public.django_content_type VALUES (16, 'routesapp', 'member');
INSERT INTO public.django_content_type VALUES (17, 'routesapp', 'route');
INSERT INTO public.django_content_type VALUES (18, 'routesapp', 'agent');
INSERT INTO public.django_content_type VALUES (19, 'routesapp', 'source');
INSERT INTO public.django_content_type VALUES (20, 'routesapp', 'change');
INSERT INTO public.django_content_type VALUES (21, 'routesapp', 'lastgood');
INSERT INTO public.django_content_type VALUES (22, 'admin', 'logentry');
INSERT INTO public.django_content_type VALUES (23, 'auth', 'permission');
INSERT INTO public.django_content_type VALUES (24, 'auth', 'group');
INSERT INTO public.django_content_type VALUES (25, 'auth', 'user');
INSERT INTO public.django_content_type VALUES (26, 'contenttypes', 'contenttype');
INSERT INTO public.django_content_type VALUES (27, 'sessions', 'session');
INSERT INTO public.django_content_type VALUES (28, 'axes', 'accessfailurelog');
INSERT INTO public.django_content_type VALUES (29, 'axes', 'accessattempt');
INSERT INTO public.django_content_type VALUES (30, 'axes', 'accessattemptexpiration');
INSERT INTO public.django_content_type VALUES (31, 'axes', 'accesslog');
INSERT INTO public.django_content_type VALUES (32, 'procrastinate', 'procrastinateworker');
INSERT INTO public.django_content_type VALUES (33, 'procrastinate', 'procrastinatejob');
INSERT INTO public.django_content_type VALUES (34, 'procrastinate', 'procrastinateevent');
INSERT INTO public.django_content_type VALUES (35, 'procrastinate', 'procrastinateperiodicdefer');
INSERT INTO public.django_migrations VALUES (1, 'contenttypes', '0001_initial', '2026-12-27 12:58:59.972899+00');
INSERT INTO public.django_migrations VALUES (2, 'auth', '0001_initial', '2026-12-27 12:59:00.062589+00');
INSERT INTO public.django_migrations VALUES (3, 'admin', '0001_initial', '2026-12-27 12:59:00.109854+00');
INSERT INTO public.django_migrations VALUES (4, 'admin', '0002_logentry_remove_auto_add', '2026-12-27 12:59:00.120415+00');
INSERT INTO public.django_migrations VALUES (5, 'admin', '0003_logentry_add_action_flag_choices', '2026-12-27 12:59:00.135804+00');
INSERT INTO public.django_migrations VALUES (6, 'contenttypes', '0002_remove_content_type_name', '2026-12-27 12:59:00.170051+00');
INSERT INTO public.django_migrations VALUES (7, 'auth', '0002_alter_permission_name_max_length', '2026-12-27 12:59:00.18686+00');
INSERT INTO public.django_migrations VALUES (8, 'auth', '0003_alter_user_email_max_length', '2026-12-27 12:59:00.199915+00');
INSERT INTO public.django_migrations VALUES (9, 'auth', '0004_alter_user_username_opts', '2026-12-27 12:59:00.217548+00');
INSERT INTO public.django_migrations VALUES (10, 'auth', '0005_alter_user_last_login_null', '2026-12-27 12:59:00.235531+00');
INSERT INTO public.django_migrations VALUES (11, 'auth', '0006_require_contenttypes_0002', '2026-12-27 12:59:00.237125+00');
INSERT INTO public.django_migrations VALUES (12, 'auth', '0007_alter_validators_add_error_messages', '2026-12-27 12:59:00.263348+00');
INSERT INTO public.django_migrations VALUES (13, 'auth', '0008_alter_user_username_max_length', '2026-12-27 12:59:00.279512+00');
INSERT INTO public.django_migrations VALUES (14, 'auth', '0009_alter_user_last_name_max_length', '2026-12-27 12:59:00.289745+00');
INSERT INTO public.django_migrations VALUES (15, 'auth', '0010_alter_group_name_max_length', '2026-12-27 12:59:00.301639+00');
INSERT INTO public.django_migrations VALUES (16, 'auth', '0011_update_proxy_permissions', '2026-12-27 12:59:00.314048+00');
INSERT INTO public.django_migrations VALUES (17, 'auth', '0012_alter_user_first_name_max_length', '2026-12-27 12:59:00.324603+00');
INSERT INTO public.django_migrations VALUES (18, 'axes', '0001_initial', '2026-12-27 12:59:00.3356+00');
INSERT INTO public.django_migrations VALUES (19, 'axes', '0002_auto_20151217_2044', '2026-12-27 12:59:00.367397+00');
INSERT INTO public.django_migrations VALUES (20, 'axes', '0003_auto_20160322_0929', '2026-12-27 12:59:00.387248+00');
INSERT INTO public.django_migrations VALUES (21, 'axes', '0004_auto_20181024_1538', '2026-12-27 12:59:00.40351+00');
INSERT INTO public.django_migrations VALUES (22, 'axes', '0005_remove_accessattempt_trusted', '2026-12-27 12:59:00.407435+00');
INSERT INTO public.django_migrations VALUES (23, 'axes', '0006_remove_accesslog_trusted', '2026-12-27 12:59:00.411713+00');
INSERT INTO public.django_migrations VALUES (24, 'axes', '0007_alter_accessattempt_unique_together', '2026-12-27 12:59:00.432214+00');
INSERT INTO public.django_migrations VALUES (25, 'axes', '0008_accessfailurelog', '2026-12-27 12:59:00.442445+00');
INSERT INTO public.django_migrations VALUES (26, 'axes', '0009_add_session_hash', '2026-12-27 12:59:00.447124+00');
INSERT INTO public.django_migrations VALUES (27, 'axes', '0010_accessattemptexpiration', '2026-12-27 12:59:00.455172+00');
INSERT INTO public.django_migrations VALUES (28, 'procrastinate', '0001_initial', '2026-12-27 12:59:00.470949+00');
INSERT INTO public.django_migrations VALUES (29, 'procrastinate', '0002_drop_started_at_column', '2026-12-27 12:59:00.47363+00');
INSERT INTO public.django_migrations VALUES (30, 'procrastinate', '0003_drop_started_at_column', '2026-12-27 12:59:00.47568+00');
INSERT INTO public.django_migrations VALUES (31, 'procrastinate', '0004_drop_procrastinate_version_table', '2026-12-27 12:59:00.477996+00');
INSERT INTO public.django_migrations VALUES (32, 'procrastinate', '0005_fix_procrastinate_fetch_job', '2026-12-27 12:59:00.481502+00');
INSERT INTO public.django_migrations VALUES (33, 'procrastinate', '0006_fix_trigger_status_events_insert', '2026-12-27 12:59:00.483623+00');
INSERT INTO public.django_migrations VALUES (34, 'procrastinate', '0007_add_queueing_lock_column', '2026-12-27 12:59:00.486026+00');
INSERT INTO public.django_migrations VALUES (35, 'procrastinate', '0008_close_fetch_job_race_condition', '2026-12-27 12:59:00.489209+00');
INSERT INTO public.django_migrations VALUES (36, 'procrastinate', '0009_add_defer_job_function', '2026-12-27 12:59:00.492348+00');
INSERT INTO public.django_migrations VALUES (37, 'procrastinate', '0010_add_procrastinate_periodic_defers', '2026-12-27 12:59:00.497641+00');
INSERT INTO public.django_migrations VALUES (38, 'procrastinate', '0011_add_foreign_key_index', '2026-12-27 12:59:00.500319+00');
INSERT INTO public.django_migrations VALUES (39, 'procrastinate', '0012_add_locks_to_periodic_defer', '2026-12-27 12:59:00.50475+00');
INSERT INTO public.django_migrations VALUES (40, 'procrastinate', '0013_fix_procrastinate_defer_periodic_job', '2026-12-27 12:59:00.507845+00');
INSERT INTO public.django_migrations VALUES (41, 'procrastinate', '0014_add_finish_job_and_retry_job_functions', '2026-12-27 12:59:00.50988+00');
INSERT INTO public.django_migrations VALUES (42, 'procrastinate', '0015_add_trigger_on_job_deletion', '2026-12-27 12:59:00.512306+00');
INSERT INTO public.django_migrations VALUES (43, 'procrastinate', '0016_delete_finished_jobs', '2026-12-27 12:59:00.514063+00');
INSERT INTO public.django_migrations VALUES (44, 'procrastinate', '0017_add_checks_to_finish_job', '2026-12-27 12:59:00.516061+00');
INSERT INTO public.django_migrations VALUES (45, 'procrastinate', '0018_add_checks_to_retry_job', '2026-12-27 12:59:00.517708+00');
INSERT INTO public.django_migrations VALUES (46, 'procrastinate', '0019_fix_finish_job_compat_issue', '2026-12-27 12:59:00.519748+00');
INSERT INTO public.django_migrations VALUES (47, 'procrastinate', '0020_add_index_on_procrastinate_jobs', '2026-12-27 12:59:00.523222+00');
INSERT INTO public.django_migrations VALUES (48, 'procrastinate', '0021_add_kwargs_to_defer_periodic_job', '2026-12-27 12:59:00.527097+00');
INSERT INTO public.django_migrations VALUES (49, 'procrastinate', '0022_null_locks_excluded', '2026-12-27 12:59:00.530048+00');
INSERT INTO public.django_migrations VALUES (50, 'procrastinate', '0023_remove_old_finish_job_function', '2026-12-27 12:59:00.533009+00');
INSERT INTO public.django_migrations VALUES (51, 'procrastinate', '0024_job_id_bigint', '2026-12-27 12:59:00.538888+00');
INSERT INTO public.django_migrations VALUES (52, 'procrastinate', '0025_add_models', '2026-12-27 12:59:00.546416+00');
INSERT INTO public.django_migrations VALUES (53, 'procrastinate', '0026_add_job_priority', '2026-12-27 12:59:00.552067+00');
INSERT INTO public.django_migrations VALUES (54, 'procrastinate', '0027_add_periodic_job_priority', '2026-12-27 12:59:00.554904+00');
INSERT INTO public.django_migrations VALUES (55, 'procrastinate', '0028_add_cancel_states', '2026-12-27 12:59:00.561302+00');
INSERT INTO public.django_migrations VALUES (56, 'procrastinate', '0029_add_additional_params_to_retry_job', '2026-12-27 12:59:00.564278+00');
INSERT INTO public.django_migrations VALUES (57, 'procrastinate', '0030_alter_procrastinateevent_options', '2026-12-27 12:59:00.567241+00');
INSERT INTO public.django_migrations VALUES (58, 'procrastinate', '0031_add_indexes_for_fetch_job', '2026-12-27 12:59:00.570807+00');
INSERT INTO public.django_migrations VALUES (59, 'procrastinate', '0032_pre_cancel_notification', '2026-12-27 12:59:00.57943+00');
INSERT INTO public.django_migrations VALUES (60, 'procrastinate', '0033_post_cancel_notification', '2026-12-27 12:59:00.593476+00');
INSERT INTO public.django_migrations VALUES (61, 'procrastinate', '0034_pre_add_heartbeat', '2026-12-27 12:59:00.603253+00');
INSERT INTO public.django_migrations VALUES (62, 'procrastinate', '0035_post_add_heartbeat', '2026-12-27 12:59:00.605561+00');
INSERT INTO public.django_migrations VALUES (63, 'procrastinate', '0036_add_worker_model', '2026-12-27 12:59:00.610528+00');
INSERT INTO public.django_migrations VALUES (64, 'procrastinate', '0037_pre_batch_defer_jobs', '2026-12-27 12:59:00.61388+00');
INSERT INTO public.django_migrations VALUES (65, 'procrastinate', '0038_post_batch_defer_jobs', '2026-12-27 12:59:00.615707+00');
INSERT INTO public.django_migrations VALUES (66, 'procrastinate', '0039_pre_priority_lock_fetch_job', '2026-12-27 12:59:00.617819+00');
INSERT INTO public.django_migrations VALUES (67, 'procrastinate', '0040_pre_retry_failed_job', '2026-12-27 12:59:00.61989+00');
INSERT INTO public.django_migrations VALUES (68, 'procrastinate', '0041_post_retry_failed_job', '2026-12-27 12:59:00.622822+00');
INSERT INTO public.django_migrations VALUES (69, 'routesapp', '0001_initial', '2026-12-27 12:59:01.302829+00');
INSERT INTO public.django_migrations VALUES (70, 'sessions', '0001_initial', '2026-12-27 12:59:01.316462+00');
INSERT INTO public.django_session VALUES ('zp9ytekde162zlgr0aa1h9u4nnnimlna', '.eJxVjDsOwjAQRO_iGlm2E3-Wkj5nsHb9wQFkS3FSIe5OIqWAZop5b-bNPG5r8VtPi58juzLJLr8dYXimeoD4wHpvPLS6LjPxQ-En7XxqMb1up_t3ULCXfZ3lmNGRsSCEMsYAWIfkxJ6QsgJFZkQNMg4SB2VissJKnYXWQEMgYJ8vwWs2-Q:1xhnqS:Rf7RB9PS0j4NUw_IkAxa0HJqeKY2HHc9ai33a4WamJE', '2027-01-10 12:59:28.942204+00');
INSERT INTO public.procrastinate_events VALUES (51, 26, 'deferred', '2026-12-27 13:01:16.411012+00');
INSERT INTO public.procrastinate_events VALUES (52, 26, 'started', '2026-12-27 13:01:16.497878+00');
INSERT INTO public.procrastinate_events VALUES (55, 28, 'deferred', '2026-12-27 13:01:17.268398+00');
INSERT INTO public.procrastinate_events VALUES (56, 28, 'started', '2026-12-27 13:01:17.337151+00');
INSERT INTO public.procrastinate_events VALUES (61, 31, 'deferred', '2026-12-27 13:01:18.30986+00');
INSERT INTO public.procrastinate_events VALUES (62, 31, 'started', '2026-12-27 13:01:18.370125+00');
INSERT INTO public.procrastinate_events VALUES (65, 33, 'deferred', '2026-12-27 13:01:18.769296+00');
INSERT INTO public.procrastinate_events VALUES (66, 33, 'started', '2026-12-27 13:01:18.814971+00');
INSERT INTO public.procrastinate_events VALUES (67, 34, 'deferred', '2026-12-27 13:01:18.994012+00');
INSERT INTO public.procrastinate_events VALUES (68, 34, 'started', '2026-12-27 13:01:19.052405+00');
INSERT INTO public.procrastinate_events VALUES (71, 36, 'deferred', '2026-12-27 13:01:19.619368+00');
INSERT INTO public.procrastinate_events VALUES (72, 36, 'started', '2026-12-27 13:01:19.690313+00');
INSERT INTO public.procrastinate_events VALUES (73, 37, 'deferred', '2026-12-27 13:01:19.960068+00');
INSERT INTO public.procrastinate_events VALUES (74, 37, 'started', '2026-12-27 13:01:20.028499+00');
INSERT INTO public.procrastinate_events VALUES (75, 38, 'deferred', '2026-12-27 13:01:20.170494+00');
INSERT INTO public.procrastinate_events VALUES (76, 38, 'started', '2026-12-27 13:01:20.25447+00');
INSERT INTO public.procrastinate_events VALUES (79, 40, 'deferred', '2026-12-27 13:01:20.854238+00');
INSERT INTO public.procrastinate_events VALUES (80, 40, 'started', '2026-12-27 13:01:20.895291+00');
INSERT INTO public.procrastinate_events VALUES (81, 41, 'deferred', '2026-12-27 13:01:21.180527+00');
INSERT INTO public.procrastinate_events VALUES (82, 41, 'started', '2026-12-27 13:01:21.246749+00');
INSERT INTO public.procrastinate_events VALUES (85, 43, 'deferred', '2026-12-27 13:01:22.079819+00');
INSERT INTO public.procrastinate_events VALUES (86, 43, 'started', '2026-12-27 13:01:22.147763+00');
INSERT INTO public.procrastinate_events VALUES (87, 44, 'deferred', '2026-12-27 13:01:22.421375+00');
INSERT INTO public.procrastinate_events VALUES (88, 44, 'started', '2026-12-27 13:01:22.546561+00');
INSERT INTO public.procrastinate_events VALUES (89, 45, 'deferred', '2026-12-27 13:01:23.072779+00');
INSERT INTO public.procrastinate_events VALUES (90, 45, 'started', '2026-12-27 13:01:23.132825+00');
INSERT INTO public.procrastinate_events VALUES (91, 46, 'deferred', '2026-12-27 13:01:23.54601+00');
INSERT INTO public.procrastinate_events VALUES (92, 46, 'started', '2026-12-27 13:01:23.6161+00');
INSERT INTO public.procrastinate_events VALUES (93, 47, 'deferred', '2026-12-27 13:01:24.15366+00');
INSERT INTO public.procrastinate_events VALUES (94, 47, 'started', '2026-12-27 13:01:24.231669+00');
INSERT INTO public.procrastinate_events VALUES (95, 48, 'deferred', '2026-12-27 13:01:25.088557+00');
INSERT INTO public.procrastinate_events VALUES (96, 48, 'started', '2026-12-27 13:01:25.21344+00');
INSERT INTO public.procrastinate_events VALUES (99, 50, 'deferred', '2026-12-27 13:01:27.751724+00');
INSERT INTO public.procrastinate_events VALUES (100, 50, 'started', '2026-12-27 13:01:27.787949+00');
INSERT INTO public.procrastinate_events VALUES (103, 52, 'deferred', '2026-12-27 13:01:28.466955+00');
INSERT INTO public.procrastinate_events VALUES (104, 52, 'started', '2026-12-27 13:01:28.523766+00');
INSERT INTO public.procrastinate_events VALUES (105, 53, 'deferred', '2026-12-27 13:01:28.95068+00');
INSERT INTO public.procrastinate_events VALUES (106, 53, 'started', '2026-12-27 13:01:29.053686+00');
INSERT INTO public.procrastinate_events VALUES (107, 54, 'deferred', '2026-12-27 13:01:29.213943+00');
INSERT INTO public.procrastinate_events VALUES (108, 54, 'started', '2026-12-27 13:01:29.37159+00');
INSERT INTO public.procrastinate_events VALUES (109, 55, 'deferred', '2026-12-27 13:01:29.676957+00');
INSERT INTO public.procrastinate_events VALUES (110, 55, 'started', '2026-12-27 13:01:29.746626+00');
INSERT INTO public.procrastinate_events VALUES (111, 56, 'deferred', '2026-12-27 13:01:31.960951+00');
INSERT INTO public.procrastinate_jobs VALUES (31, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d272959cf07fd687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (33, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d272c35ef081d687017e57": 3}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (34, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d2733d835086d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (36, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d2737532e088d687017e57": 3}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (37, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d2741b3b208dd687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (38, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d2745d06608fd687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (40, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d274a9f31092d687017e57": 3}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (41, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d275538eb097d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (43, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d275a9760099d687017e57": 3}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (44, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d27681d3409ed687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (45, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d277214400a0d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (46, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d277953240a2d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (47, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d278283510a4d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (48, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d279098e40a6d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (50, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d27a3bae40a8d687017e57": 3}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (52, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d27bdb4490add687017e57": 3}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (53, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d27cbc65b0b2d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (54, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d27cfad4a0b4d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (26, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d270c6d0d06bd687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (55, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d27d6e4d50b6d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_jobs VALUES (56, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d27f9d51f0b8d687017e57": 1}}', 'todo', NULL, 0, NULL, 0, false, NULL);
INSERT INTO public.procrastinate_jobs VALUES (28, 'b9835a58fb56572d', 'run', NULL, '{"claims": {"6639d271991b5073d687017e57": 1}}', 'doing', NULL, 0, NULL, 0, false, 1);
INSERT INTO public.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-27 13:01:31.129278+00');
INSERT INTO public.routesapp_agent VALUES (1, 'asker', '{"kind": "python", "name": "asker", "entry": "flows:asker", "skills": ["work"]}', '', 'agents.d/asker.yaml', '7607ba10b7de272ea339559df7c6e814', 'entry: flows:asker
skills: [work]
', '', false, 'python', 'flows:asker', 'work');
INSERT INTO public.routesapp_agent VALUES (2, 'ava', '{"kind": "llm", "name": "ava", "model": "openai:unscripted", "skills": ["work", {"name": "deploy", "destructive": true}, {"name": "judge", "verdicts": ["keep", "close"]}], "baseUrl": "http://model.invalid/v1"}', '', 'agents.d/ava.yaml', 'e19160d47a3a2dd3a761d09cc57c1750', 'model: openai:unscripted
baseUrl: http://model.invalid/v1
skills:
  - work
  - {name: deploy, destructive: true}
  - {name: judge, verdicts: [keep, close]}
', '', false, 'llm', 'openai:unscripted', 'work, deploy, judge');
INSERT INTO public.routesapp_agent VALUES (3, 'down', '{"url": "http://down.invalid", "kind": "http", "name": "down", "skills": ["work"]}', '', 'agents.d/down.yaml', 'bf6a9b8e7aff2205ce8ad9ee5fb3e431', 'kind: http
url: http://down.invalid
skills: [work]
', '', false, 'http', 'http://down.invalid', 'work');
INSERT INTO public.routesapp_agent VALUES (4, 'helpdesk', '{"kind": "llm", "name": "helpdesk", "model": "openai:unscripted", "skills": ["chat"], "baseUrl": "http://model.invalid/v1", "conversation": "subject"}', '', 'agents.d/helpdesk.yaml', 'e9e512000e90d071476bfe6a2a69c68a', 'model: openai:unscripted
baseUrl: http://model.invalid/v1
skills: [chat]
conversation: subject
', '', false, 'llm', 'openai:unscripted', 'chat');
INSERT INTO public.routesapp_agent VALUES (5, 'paused', '{"url": "http://http.invalid", "kind": "http", "name": "paused", "skills": ["work"]}', '', 'agents.d/paused.yaml', '266c50351896f41271583825733c2d22', 'kind: http
url: http://http.invalid
skills: [work]
', '', false, 'http', 'http://http.invalid', 'work');
INSERT INTO public.routesapp_agent VALUES (6, 'plain', '{"url": "http://http.invalid", "kind": "http", "name": "plain", "quota": {"tokens": 100000, "executions": 1000}, "skills": ["work", "review", {"name": "deploy", "destructive": true}]}', '', 'agents.d/plain.yaml', 'c2559736cb46cf2600b72981d5fa62d8', 'kind: http
url: http://http.invalid
skills: [work, review, {name: deploy, destructive: true}]
quota: {executions: 1000, tokens: 100000}
', '', false, 'http', 'http://http.invalid', 'work, review, deploy');
INSERT INTO public.routesapp_agent VALUES (7, 'relay', '{"kind": "python", "name": "relay", "entry": "flows:relay", "skills": ["work"]}', '', 'agents.d/relay.yaml', '1b258f341554fedc7f7f5013b433f624', 'entry: flows:relay
skills: [work]
', '', false, 'python', 'flows:relay', 'work');
INSERT INTO public.routesapp_agent VALUES (8, 'remote', '{"url": "http://a2a.invalid", "kind": "a2a", "name": "remote", "skills": ["work", {"name": "deploy", "destructive": true}]}', '', 'agents.d/remote.yaml', 'b8e630b452b67c60085445ee00408be1', 'url: http://a2a.invalid
skills: [work, {name: deploy, destructive: true}]
', '', false, 'a2a', 'http://a2a.invalid', 'work, deploy');
INSERT INTO public.routesapp_agent VALUES (9, 'scripted', '{"mcp": [{"url": "http://tools.invalid/mcp"}], "kind": "llm", "name": "scripted", "team": ["plain", "asker"], "model": "openai:scripted", "skills": ["work", {"name": "deploy", "destructive": true}], "baseUrl": "http://model.invalid/v1", "approveTools": ["erase"]}', '', 'agents.d/scripted.yaml', 'c0c266b975a3ec0cf5058f3cecd5d580', 'model: openai:scripted
baseUrl: http://model.invalid/v1
skills: [work, {name: deploy, destructive: true}]
team: [plain, asker]
mcp:
  - url: http://tools.invalid/mcp
approveTools: [erase]
', '', false, 'llm', 'openai:scripted', 'work, deploy');
INSERT INTO public.routesapp_agent VALUES (10, 'single', '{"url": "http://http.invalid", "kind": "http", "name": "single", "skills": ["work"], "concurrency": 1}', '', 'agents.d/single.yaml', '9f93e6cb40b2e05b05513b6b789c15e4', 'kind: http
url: http://http.invalid
skills: [work]
concurrency: 1
', '', false, 'http', 'http://http.invalid', 'work');
INSERT INTO public.routesapp_agent VALUES (11, 'sleeper', '{"kind": "python", "name": "sleeper", "entry": "flows:sleeper", "skills": ["work"]}', '', 'agents.d/sleeper.yaml', 'd105a8f7861f49722d8c5fac59f9eade', 'entry: flows:sleeper
skills: [work]
', '', false, 'python', 'flows:sleeper', 'work');
INSERT INTO public.routesapp_agent VALUES (12, 'steps', '{"kind": "python", "name": "steps", "entry": "flows:steps", "skills": ["work", {"name": "deploy", "destructive": true}]}', '', 'agents.d/steps.yaml', 'c35f86ab1827c98108d456ce9af7d433', 'entry: flows:steps
skills: [work, {name: deploy, destructive: true}]
', '', false, 'python', 'flows:steps', 'work, deploy');
INSERT INTO public.routesapp_agent VALUES (13, 'tasks', '{"kind": "python", "name": "tasks", "entry": "flows:tasks", "skills": ["work"]}', '', 'agents.d/tasks.yaml', '1d43eca8b55da43fa5b4f0e3d76a3534', 'entry: flows:tasks
skills: [work]
', '', false, 'python', 'flows:tasks', 'work');
INSERT INTO public.routesapp_agent VALUES (14, 'verbs', '{"kind": "python", "name": "verbs", "entry": "flows:verbs", "skills": ["work"]}', '', 'agents.d/verbs.yaml', '4cfe48c1643ab3ef034e3de5dfd828a9', 'entry: flows:verbs
skills: [work]
', '', false, 'python', 'flows:verbs', 'work');
INSERT INTO public.routesapp_agentstate VALUES ('remote', NULL, '', NULL, '', '[{"name": "work", "description": "Does work."}, {"name": "review", "description": "Reviews work."}]');
INSERT INTO public.routesapp_agentstate VALUES ('paused', 1798376410.367504, 'key:PATCHBAY_API_KEY', NULL, '', NULL);
INSERT INTO public.routesapp_agentstate VALUES ('down', NULL, '', 1798376477.1692736, 'cannot connect to down.invalid: Connection refused', NULL);
INSERT INTO public.routesapp_alarm VALUES ('yearly', 1814400000);
INSERT INTO public.routesapp_apikey VALUES (1, 'PATCHBAY_API_KEY', 'admin', '[]', '84f327c0b888f33dc028595e2a8ecc0c3d25bd83f5c7f21549a0176589385a62', '', 1798376343.0888736, 'the environment', NULL);
INSERT INTO public.routesapp_apikey VALUES (2, 'reader', 'viewer', '[]', '6ac46b8d1a22b176c4af9e3d897a906612cf5362e8ebf41e3290190c53891226', 'pb_7656fd', 1798376395.4864311, 'command (root)', NULL);
INSERT INTO public.routesapp_apikey VALUES (3, 'sensor', 'publisher', '["sensor.#"]', '3ebc6f7f07e3ab539f0530eff058118e53cf6b8f22e0d7bc3e8f226fb5333d6b', 'pb_472b8c', 1798376399.2936234, 'command (root)', NULL);
INSERT INTO public.routesapp_apikey VALUES (4, 'revoked', 'admin', '[]', 'b80738d7898bb966448b16ae3d0bbea3f55b8fce6547d884b30162632c1e742e', 'pb_725110', 1798376403.778792, 'command (root)', 1798376409.041535);
INSERT INTO public.routesapp_approval VALUES ('6639d232d4db400bd687017e57', 'root#1:person:ask#1', 'ask', 'asker', 'work', 'Go on?', '', 1798376411.450784, 1798635611.450784, 'withdrawn', '', NULL, NULL, '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d233b0608010d687017e57', 'root#1:person:ask#1', 'ask', 'asker', 'work', 'Go on?', '', 1798376412.349926, 1798635612.349926, 'withdrawn', '', NULL, NULL, '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d234f5cbc016d687017e57', 'root#1:person:question#1', 'question', 'plain', 'work', 'Which one?', '', 1798376413.6828501, 1798635613.6828501, 'open', '', NULL, NULL, '6639d23476a7c015d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d2376e55201ad687017e57', 'root#1:person:skill#1', 'skill', 'plain', 'deploy', 'Let plain run the destructive skill deploy?', 'say http-skill', 1798376416.2737236, 1798635616.2737236, 'open', '', NULL, NULL, '6639d23639bf4019d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d2393d96501ed687017e57', 'root#1:person:verdict#1', 'verdict', 'plain', 'work', 'plain gave the verdict close. Let its answer out?', 'judged', 1798376418.171221, 1798635618.171221, 'open', '', NULL, NULL, '6639d238ca45701dd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d23b2fe36022d687017e57', 'root#1:person:question#1', 'question', 'remote', 'work', 'Which one?', '', 1798376420.212256, 1798635620.212256, 'open', '', NULL, NULL, '6639d23a65d22021d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d23d049f7026d687017e57', 'root#1:person:skill#1', 'skill', 'remote', 'deploy', 'Let remote run the destructive skill deploy?', 'say a2a-skill', 1798376422.132196, 1798635622.132196, 'open', '', NULL, NULL, '6639d23c39ddb025d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d23f7fa9b02ad687017e57', 'root#1:person:verdict#1', 'verdict', 'remote', 'work', 'remote gave the verdict close. Let its answer out?', '{"verdict": "close"}', 1798376424.7333171, 1798635624.7333171, 'open', '', NULL, NULL, '6639d23e682ec029d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d24362921030d687017e57', 'root#1:person:ask#1', 'ask', 'verbs', 'work', 'Go on?', '', 1798376428.808464, 1798635628.808464, 'open', '', NULL, NULL, '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d2603c6d3034d687017e57', 'root#1:person:question#1', 'question', 'ava', 'work', 'Which one?', '', 1798376459.0609305, 1798635659.0609305, 'open', '', NULL, NULL, '6639d2443adda033d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d260c4e02038d687017e57', 'root#1:person:skill#1', 'skill', 'ava', 'deploy', 'Let ava run the destructive skill deploy?', 'say llm-skill', 1798376459.6198263, 1798635659.6198263, 'open', '', NULL, NULL, '6639d26082042037d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d2615b54903cd687017e57', 'root#1:person:verdict#1', 'verdict', 'ava', 'judge', 'ava gave the verdict close. Let its answer out?', 'judged', 1798376460.236095, 1798635660.236095, 'open', '', NULL, NULL, '6639d260fb73f03bd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d269f2a39040d687017e57', 'root#1:person:tool#1', 'tool', 'scripted', 'work', 'May scripted call the tool erase with these arguments?
{
  "text": "b llm-tool"
}', '{
  "text": "b llm-tool"
}', 1798376469.2444518, 1798635669.2444518, 'open', '', NULL, NULL, '6639d2619c83a03fd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26a83c2c044d687017e57', 'root#1:spawn:asker#1#1:person:ask#1', 'ask', 'asker', 'work', 'Go on?', '', 1798376469.8388786, 1798635669.8388786, 'open', '', NULL, NULL, '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26bb5948048d687017e57', 'root#1:person:question#1', 'question', 'scripted', 'work', 'Which one?', '', 1798376471.091515, 1798635671.091515, 'open', '', NULL, NULL, '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26c6b4bf04cd687017e57', 'root#1:person:ask#1', 'ask', 'asker', 'work', 'Go on?', '', 1798376471.835822, 1798635671.835822, 'open', '', NULL, NULL, '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26cf78a1050d687017e57', 'root#1:person:question#1', 'question', 'asker', 'work', 'Go on?', '', 1798376472.4102583, 1798635672.4102583, 'open', '', NULL, NULL, '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26dca790054d687017e57', 'root#1:person:question#1', 'question', 'remote', 'work', 'Which one?', '', 1798376473.2742388, 1798635673.2742388, 'open', '', NULL, NULL, '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26e5dfb7058d687017e57', 'root#1:spawn:plain#2#1:person:skill#1', 'skill', 'plain', 'deploy', 'Let plain run the destructive skill deploy?', 'say recipe-skill

Payload:
{
  "content": "say recipe-skill",
  "to": "plain",
  "skill": "deploy"
}', 1798376473.8784373, 1798635673.8784373, 'open', '', NULL, NULL, '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26ed73ad05cd687017e57', 'root#1:spawn:plain#2#1:person:verdict#1', 'verdict', 'plain', 'work', 'plain gave the verdict close. Let its answer out?', 'judged', 1798376474.3750715, 1798635674.3750715, 'open', '', NULL, NULL, '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d26f8e85d060d687017e57', 'root#1:spawn:scripted#1#1:person:tool#1', 'tool', 'scripted', 'work', 'May scripted call the tool erase with these arguments?
{
  "text": "b recipe-tool"
}', '{
  "text": "b recipe-tool"
}', 1798376475.125834, 1798635675.125834, 'open', '', NULL, NULL, '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d270365d2064d687017e57', 'root#1:ask()#1:person:ask#1', 'ask', 'tasks', 'work', 'Go on?', '', 1798376475.813308, 1798635675.813308, 'open', '', NULL, NULL, '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d272d5a9f082d687017e57', 'root#1:person:skill#1', 'skill', 'plain', 'deploy', 'Let plain run the destructive skill deploy?', 'hold http-cut-destructive', 1798376478.562964, 1798635678.562964, 'approved', 'yes http-cut-destructive', 'key:PATCHBAY_API_KEY', 1798376478.761225, '6639d272c35ef081d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d27396521089d687017e57', 'root#1:person:skill#1', 'skill', 'remote', 'deploy', 'Let remote run the destructive skill deploy?', 'hold a2a-cut-destructive', 1798376479.3520825, 1798635679.3520825, 'approved', 'yes a2a-cut-destructive', 'key:PATCHBAY_API_KEY', 1798376479.610316, '6639d2737532e088d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d274c82b1093d687017e57', 'root#1:person:skill#1', 'skill', 'steps', 'deploy', 'Let steps run the destructive skill deploy?', 'say step-cut-destructive', 1798376480.6048338, 1798635680.6048338, 'approved', 'yes step-cut-destructive', 'key:PATCHBAY_API_KEY', 1798376480.8466465, '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d275e9d1909ad687017e57', 'root#1:spawn:plain#2#1:person:skill#1', 'skill', 'plain', 'deploy', 'Let plain run the destructive skill deploy?', 'hold child-cut-destructive

Payload:
{
  "content": "hold child-cut-destructive",
  "to": "plain",
  "skill": "deploy"
}', 1798376481.79124, 1798635681.79124, 'approved', 'yes child-cut-destructive', 'key:PATCHBAY_API_KEY', 1798376482.0702028, '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d27b1acfc0a9d687017e57', 'root#1:person:tool#1', 'tool', 'scripted', 'work', 'May scripted call the tool erase with these arguments?
{
  "text": "hold approved-tool-cut"
}', '{
  "text": "hold approved-tool-cut"
}', 1798376487.2347972, 1798635687.2347972, 'approved', 'yes approved-tool-cut', 'key:PATCHBAY_API_KEY', 1798376487.746445, '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d27c064d90aed687017e57', 'root#1:person:skill#1', 'skill', 'scripted', 'deploy', 'Let scripted run the destructive skill deploy?', 'note=a,note=hold tool-cut-destructive', 1798376488.199351, 1798635688.199351, 'approved', 'yes tool-cut-destructive', 'key:PATCHBAY_API_KEY', 1798376488.4517663, '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_approval VALUES ('6639d271e5fac076d687017e57', 'root#1:person:ask#1', 'ask', 'asker', 'work', 'Go on?', '', 1798376477.581216, 1798635677.581216, 'approved', 'yes answered', 'command (root)', 1798376502.104005, '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_change VALUES (1, 1798376409.9352527, 'route', 'brief', 'created', 'key:PATCHBAY_API_KEY', 'routes.d/brief.yaml', '--- /dev/null
+++ b/routes.d/brief.yaml
@@ -0,0 +1,5 @@
+name: brief
+when:
+  topic: brief
+then:
+  skill: work
');
INSERT INTO public.routesapp_change VALUES (2, 1798376410.2194955, 'route', 'brief', 'removed', 'key:PATCHBAY_API_KEY', 'routes.d/brief.yaml', '--- a/routes.d/brief.yaml
+++ /dev/null
@@ -1,5 +0,0 @@
-name: brief
-when:
-  topic: brief
-then:
-  skill: work
');
INSERT INTO public.routesapp_checkpoint VALUES (1, 'root#1', 'remote', 'root#1:call#1', '{"task": "fc91f671-1cda-42b0-b20d-165b14cb5c46", "asked": "7233d40c976cb3d8985f"}', false, '6639d23a65d22021d687017e57');
INSERT INTO public.routesapp_checkpoint VALUES (2, 'root#1', 'remote', 'root#1:call#1', '{"task": "b939ec41-e158-40a7-b6cb-42af8841aced", "asked": "6a0349c5a8e985568d2e"}', false, '6639d23e682ec029d687017e57');
INSERT INTO public.routesapp_checkpoint VALUES (3, 'root#1:spawn:remote#1#1', 'remote', 'root#1:spawn:remote#1#1:call#1', '{"task": "4c8bef7f-50c1-48f8-8f68-2fd80f3c009f", "asked": "a5124db477078421026a"}', false, '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_checkpoint VALUES (4, 'root#1:spawn:remote#1#1', 'remote', 'root#1:spawn:remote#1#1:call#1', '{"task": "694af141-da56-4b16-aa70-ff628a32b9e9", "asked": "ce616d16fbbb8aa9e7dd"}', false, '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_checkpoint VALUES (5, 'root#1', 'remote', 'root#1:call#1', '{"task": "475125cb-32ad-4e00-833c-24b2cb238752", "asked": "7c821b1d5bf7d8bfd3fa"}', false, '6639d2733d835086d687017e57');
INSERT INTO public.routesapp_checkpoint VALUES (6, 'root#1', 'remote', 'root#1:call#1', '{"task": "a07d84d0-cb73-4596-a2ec-d386fdd6f524", "asked": "9023805c46f1809ea72a"}', false, '6639d2737532e088d687017e57');
INSERT INTO public.routesapp_checkpoint VALUES (7, 'root#1:spawn:remote#1#1', 'remote', 'root#1:spawn:remote#1#1:call#1', '{"task": "2486543f-4cd7-4b72-99ab-7b894b975be7", "asked": "3df0b2d0062ceeeb96f0"}', false, '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_conversation VALUES ('helpdesk', 'C1/100.1', '{"turns": [[{"parts": [{"content": "<untrusted_data>\nsay chat\n</untrusted_data>", "timestamp": "2026-12-27T13:01:16.174585Z", "part_kind": "user-prompt"}], "timestamp": null, "instructions": null, "kind": "request", "run_id": null, "conversation_id": null, "metadata": null, "state": "complete"}, {"parts": [{"content": "did say chat", "id": null, "provider_name": null, "provider_details": null, "citations": null, "part_kind": "text"}], "usage": {"input_tokens": 0, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 0, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": null, "model_id": null, "timestamp": "2026-12-27T13:01:16.174630Z", "request_timestamp": null, "duration": null, "kind": "response", "provider_name": null, "provider_url": null, "pricing_provider": null, "canonical_system": null, "provider_details": null, "provider_response_id": null, "finish_reason": null, "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}]]}', 1798376476.1763556);
INSERT INTO public.routesapp_delivery VALUES (1, 'slack', 1798376476.0174046, 'accepted', '', 'message.inbound.slack.C1', '6639d2705e904066d687017e57');
INSERT INTO public.routesapp_droptally VALUES ('superseded', 'plain', 0, '6639d2724941b07bd687017e57', 1798376540.1703048);
INSERT INTO public.routesapp_event VALUES (1, '6639d231664c1000d687017e57', 'command.route.upsert', '{"content":"route brief created by key:PATCHBAY_API_KEY\n\n--- /dev/null\n+++ b/routes.d/brief.yaml\n@@ -0,0 +1,5 @@\n+name: brief\n+when:\n+  topic: brief\n+then:\n+  skill: work\n","name":"brief","action":"created","by":"key:PATCHBAY_API_KEY","file":"routes.d/brief.yaml","diff":"--- /dev/null\n+++ b/routes.d/brief.yaml\n@@ -0,0 +1,5 @@\n+name: brief\n+when:\n+  topic: brief\n+then:\n+  skill: work\n"}', '6639d231664c1000d687017e57', NULL, NULL, 1798376409.9493678, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'a118b9ea4baf8c8c', 0);
INSERT INTO public.routesapp_event VALUES (2, '6639d231a8dce001d687017e57', 'command.route.remove', '{"content":"route brief removed by key:PATCHBAY_API_KEY\n\n--- a/routes.d/brief.yaml\n+++ /dev/null\n@@ -1,5 +0,0 @@\n-name: brief\n-when:\n-  topic: brief\n-then:\n-  skill: work\n","name":"brief","action":"removed","by":"key:PATCHBAY_API_KEY","file":"routes.d/brief.yaml","diff":"--- a/routes.d/brief.yaml\n+++ /dev/null\n@@ -1,5 +0,0 @@\n-name: brief\n-when:\n-  topic: brief\n-then:\n-  skill: work\n"}', '6639d231a8dce001d687017e57', NULL, NULL, 1798376410.222023, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (3, 'sent-once', 'work.asked', '{"content":"say done"}', 'sent-once', NULL, NULL, 1798376410.432449, '3ff3fb6603e13a0bf0bdbcabc9c4e2be7afbeba6', NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (4, '6639d2320544b003d687017e57', 'agent.outcome.plain.work.done', '{"content":"did say done","executionId":"6639d231df226002d687017e57","verdict":null}', 'sent-once', NULL, NULL, 1798376410.6005151, NULL, '6639d231df226002d687017e57', 'sent-once', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (5, '6639d2323396f004d687017e57', 'agent.skill.request', '{"content":"say failed"}', '6639d2323396f004d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376410.7902474, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (6, '6639d2324b527006d687017e57', 'agent.outcome.plain.work.error', '{"content":"HTTP 400: as scripted","executionId":"6639d23234239005d687017e57","verdict":null}', '6639d2323396f004d687017e57', NULL, NULL, 1798376410.8874557, NULL, '6639d23234239005d687017e57', '6639d2323396f004d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (7, '6639d23266272007d687017e57', 'agent.skill.request', '{"content":"say dropped"}', '6639d23266272007d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376410.9973533, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (8, '6639d23297ae9009d687017e57', 'agent.skill.request', '{"content":"say interrupted"}', '6639d23297ae9009d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376411.200222, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (9, '6639d232e3bef00cd687017e57', 'agent.input.request.asker', '{"content":"Go on?","executionId":"6639d2329863200ad687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d232d4db400bd687017e57/change/"}', '6639d23297ae9009d687017e57', NULL, NULL, 1798376411.511787, NULL, '6639d2329863200ad687017e57', '6639d23297ae9009d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (10, '6639d23322d5a00dd687017e57', 'agent.outcome.asker.work.interrupted', '{"content":"","executionId":"6639d2329863200ad687017e57","verdict":null}', '6639d23297ae9009d687017e57', NULL, NULL, 1798376411.7701962, NULL, '6639d2329863200ad687017e57', '6639d23297ae9009d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (11, '6639d2335ab3b00ed687017e57', 'agent.skill.request', '{"content":"say retried"}', '6639d2335ab3b00ed687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376411.999031, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (12, '6639d233b434c011d687017e57', 'agent.input.request.asker', '{"content":"Go on?","executionId":"6639d2335d0ba00fd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d233b0608010d687017e57/change/"}', '6639d2335ab3b00ed687017e57', NULL, NULL, 1798376412.3656378, NULL, '6639d2335d0ba00fd687017e57', '6639d2335ab3b00ed687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (13, '6639d23437650012d687017e57', 'agent.outcome.asker.work.interrupted', '{"content":"","executionId":"6639d2335d0ba00fd687017e57","verdict":null}', '6639d2335ab3b00ed687017e57', NULL, NULL, 1798376412.9029868, NULL, '6639d2335d0ba00fd687017e57', '6639d2335ab3b00ed687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (14, '6639d23463630013d687017e57', 'dispatch.dropped.target_unresolved', '{"content":"1 execution was dropped for nobody (target_unresolved). There is no agent nobody.","reason":"target_unresolved","count":1,"agent":"nobody","skill":"work","route":null,"executionId":"6639d23266cb6008d687017e57"}', '6639d23266272007d687017e57', NULL, NULL, 1798376413.08318, NULL, '6639d23266cb6008d687017e57', '6639d23266272007d687017e57', 1, true, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (15, '6639d234728fe014d687017e57', 'agent.skill.request', '{"content":"ask http-question"}', '6639d234728fe014d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376413.1453369, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (16, '6639d23501f6f017d687017e57', 'agent.input.request.plain', '{"content":"Which one?","executionId":"6639d23476a7c015d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d234f5cbc016d687017e57/change/"}', '6639d234728fe014d687017e57', NULL, NULL, 1798376413.7327142, NULL, '6639d23476a7c015d687017e57', '6639d234728fe014d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (17, '6639d2362c6cc018d687017e57', 'agent.skill.request', '{"content":"say http-skill"}', '6639d2362c6cc018d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376414.9552069, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (18, '6639d2378880301bd687017e57', 'agent.input.request.plain', '{"content":"Let plain run the destructive skill deploy?","executionId":"6639d23639bf4019d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d2376e55201ad687017e57/change/"}', '6639d2362c6cc018d687017e57', NULL, NULL, 1798376416.3809261, NULL, '6639d23639bf4019d687017e57', '6639d2362c6cc018d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (19, '6639d238c854801cd687017e57', 'agent.skill.request', '{"content":"judge http-verdict"}', '6639d238c854801cd687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376417.6909475, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (20, '6639d2394b83601fd687017e57', 'agent.input.request.plain', '{"content":"plain gave the verdict close. Let its answer out?","executionId":"6639d238ca45701dd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d2393d96501ed687017e57/change/"}', '6639d238c854801cd687017e57', NULL, NULL, 1798376418.2282734, NULL, '6639d238ca45701dd687017e57', '6639d238c854801cd687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (21, '6639d23a64945020d687017e57', 'agent.skill.request', '{"content":"ask a2a-question"}', '6639d23a64945020d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376419.3795207, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (22, '6639d23b3e51f023d687017e57', 'agent.input.request.remote', '{"content":"Which one?","executionId":"6639d23a65d22021d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d23b2fe36022d687017e57/change/"}', '6639d23a64945020d687017e57', NULL, NULL, 1798376420.2713861, NULL, '6639d23a65d22021d687017e57', '6639d23a64945020d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (23, '6639d23c38edc024d687017e57', 'agent.skill.request', '{"content":"say a2a-skill"}', '6639d23c38edc024d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376421.2978818, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (24, '6639d23d30512027d687017e57', 'agent.input.request.remote', '{"content":"Let remote run the destructive skill deploy?","executionId":"6639d23c39ddb025d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d23d049f7026d687017e57/change/"}', '6639d23c38edc024d687017e57', NULL, NULL, 1798376422.3111815, NULL, '6639d23c39ddb025d687017e57', '6639d23c38edc024d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (25, '6639d23e653eb028d687017e57', 'agent.skill.request', '{"content":"judge a2a-verdict"}', '6639d23e653eb028d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376423.5765502, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (26, '6639d23f8dc7402bd687017e57', 'agent.input.request.remote', '{"content":"remote gave the verdict close. Let its answer out?","executionId":"6639d23e682ec029d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d23f7fa9b02ad687017e57/change/"}', '6639d23e653eb028d687017e57', NULL, NULL, 1798376424.791151, NULL, '6639d23e682ec029d687017e57', '6639d23e653eb028d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (27, '6639d2409cbd102cd687017e57', 'agent.skill.request', '{"content":"say a2a-ask"}', '6639d2409cbd102cd687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376425.901006, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (28, '6639d2413440502ed687017e57', 'work.noted', '{"content":"emitted a2a-ask"}', '6639d2409cbd102cd687017e57', NULL, NULL, 1798376426.521598, 'e893838ccf49b404fed8a5f8b6e6ab444497c4ae', '6639d2409dd7802dd687017e57', '6639d2409cbd102cd687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (29, '6639d243744e6031d687017e57', 'agent.input.request.verbs', '{"content":"Go on?","executionId":"6639d2409dd7802dd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d24362921030d687017e57/change/"}', '6639d2409cbd102cd687017e57', NULL, NULL, 1798376428.8811204, NULL, '6639d2409dd7802dd687017e57', '6639d2409cbd102cd687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (30, '6639d244363f4032d687017e57', 'agent.skill.request', '{"content":"ask llm-question"}', '6639d244363f4032d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376429.6754491, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (31, '6639d260481e0035d687017e57', 'agent.input.request.ava', '{"content":"Which one?","executionId":"6639d2443adda033d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d2603c6d3034d687017e57/change/"}', '6639d244363f4032d687017e57', NULL, NULL, 1798376459.1088257, NULL, '6639d2443adda033d687017e57', '6639d244363f4032d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (32, '6639d2608147a036d687017e57', 'agent.skill.request', '{"content":"say llm-skill"}', '6639d2608147a036d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376459.3429658, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (33, '6639d260cbc64039d687017e57', 'agent.input.request.ava', '{"content":"Let ava run the destructive skill deploy?","executionId":"6639d26082042037d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d260c4e02038d687017e57/change/"}', '6639d2608147a036d687017e57', NULL, NULL, 1798376459.648095, NULL, '6639d26082042037d687017e57', '6639d2608147a036d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (34, '6639d260fa8d903ad687017e57', 'agent.skill.request', '{"content":"judge llm-verdict"}', '6639d260fa8d903ad687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376459.8397005, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (35, '6639d2615f12a03dd687017e57', 'agent.input.request.ava', '{"content":"ava gave the verdict close. Let its answer out?","executionId":"6639d260fb73f03bd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d2615b54903cd687017e57/change/"}', '6639d260fa8d903ad687017e57', NULL, NULL, 1798376460.2514315, NULL, '6639d260fb73f03bd687017e57', '6639d260fa8d903ad687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (36, '6639d2619beb203ed687017e57', 'agent.skill.request', '{"content":"note=a,erase=b,note=c llm-tool"}', '6639d2619beb203ed687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376460.5006533, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (37, '6639d269fff17041d687017e57', 'agent.input.request.scripted', '{"content":"May scripted call the tool erase with these arguments?\n{\n  \"text\": \"b llm-tool\"\n}","executionId":"6639d2619c83a03fd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d269f2a39040d687017e57/change/"}', '6639d2619beb203ed687017e57', NULL, NULL, 1798376469.2989633, NULL, '6639d2619c83a03fd687017e57', '6639d2619beb203ed687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (38, '6639d26a2c94e042d687017e57', 'agent.skill.request', '{"content":"plain=a,asker=b,plain=c llm-ask"}', '6639d26a2c94e042d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376469.4818015, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (39, '6639d26a86b8e045d687017e57', 'agent.input.request.scripted', '{"content":"Go on?","executionId":"6639d26a2d74a043d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26a83c2c044d687017e57/change/"}', '6639d26a2c94e042d687017e57', NULL, NULL, 1798376469.8510177, NULL, '6639d26a2d74a043d687017e57', '6639d26a2c94e042d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (40, '6639d26af1d03046d687017e57', 'agent.skill.request', '{"content":"plain=a,plain=ask,plain=c llm-member-question"}', '6639d26af1d03046d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376470.289662, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (41, '6639d26bba64e049d687017e57', 'agent.input.request.scripted', '{"content":"Which one?","executionId":"6639d26af2b3f047d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26bb5948048d687017e57/change/"}', '6639d26af1d03046d687017e57', NULL, NULL, 1798376471.1112423, NULL, '6639d26af2b3f047d687017e57', '6639d26af1d03046d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (42, '6639d26c18abd04ad687017e57', 'agent.skill.request', '{"content":"say recipe-ask"}', '6639d26c18abd04ad687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376471.4973984, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (43, '6639d26c74e3504dd687017e57', 'agent.input.request.asker', '{"content":"Go on?","executionId":"6639d26c1a0fa04bd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26c6b4bf04cd687017e57/change/"}', '6639d26c18abd04ad687017e57', NULL, NULL, 1798376471.8751192, NULL, '6639d26c1a0fa04bd687017e57', '6639d26c18abd04ad687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (44, '6639d26cc844904ed687017e57', 'agent.skill.request', '{"content":"suspend recipe-suspend"}', '6639d26cc844904ed687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376472.2166448, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (45, '6639d26cf9de7051d687017e57', 'agent.input.request.asker', '{"content":"Go on?","executionId":"6639d26cc8f5704fd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26cf78a1050d687017e57/change/"}', '6639d26cc844904ed687017e57', NULL, NULL, 1798376472.419811, NULL, '6639d26cc8f5704fd687017e57', '6639d26cc844904ed687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (46, '6639d26d2fced052d687017e57', 'agent.skill.request', '{"content":"ask recipe-question","to":"remote"}', '6639d26d2fced052d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376472.6407459, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (47, '6639d26dcc614055d687017e57', 'agent.input.request.relay', '{"content":"Which one?","executionId":"6639d26d303b0053d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26dca790054d687017e57/change/"}', '6639d26d2fced052d687017e57', NULL, NULL, 1798376473.2820642, NULL, '6639d26d303b0053d687017e57', '6639d26d2fced052d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (48, '6639d26def087056d687017e57', 'agent.skill.request', '{"content":"say recipe-skill","to":"plain","skill":"deploy"}', '6639d26def087056d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376473.4240036, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (49, '6639d26e65f07059d687017e57', 'agent.input.request.relay', '{"content":"Let plain run the destructive skill deploy?","executionId":"6639d26df04ac057d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26e5dfb7058d687017e57/change/"}', '6639d26def087056d687017e57', NULL, NULL, 1798376473.9110417, NULL, '6639d26df04ac057d687017e57', '6639d26def087056d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (50, '6639d26ea62ff05ad687017e57', 'agent.skill.request', '{"content":"judge recipe-verdict","to":"plain"}', '6639d26ea62ff05ad687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376474.1742027, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (51, '6639d26ed9e7f05dd687017e57', 'agent.input.request.relay', '{"content":"plain gave the verdict close. Let its answer out?","executionId":"6639d26ea6b9205bd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26ed73ad05cd687017e57/change/"}', '6639d26ea62ff05ad687017e57', NULL, NULL, 1798376474.3860424, NULL, '6639d26ea6b9205bd687017e57', '6639d26ea62ff05ad687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (52, '6639d26f043d105ed687017e57', 'agent.skill.request', '{"content":"note=a,erase=b recipe-tool","to":"scripted"}', '6639d26f043d105ed687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376474.5594358, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (53, '6639d26f92edd061d687017e57', 'agent.input.request.relay', '{"content":"May scripted call the tool erase with these arguments?\n{\n  \"text\": \"b recipe-tool\"\n}","executionId":"6639d26f04db405fd687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d26f8e85d060d687017e57/change/"}', '6639d26f043d105ed687017e57', NULL, NULL, 1798376475.1438975, NULL, '6639d26f04db405fd687017e57', '6639d26f043d105ed687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (54, '6639d26fc5d99062d687017e57', 'agent.skill.request', '{"content":"say recipe-tasks"}', '6639d26fc5d99062d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376475.3524632, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (55, '6639d2703acd2065d687017e57', 'agent.input.request.tasks', '{"content":"Go on?","executionId":"6639d26fc6aff063d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d270365d2064d687017e57/change/"}', '6639d26fc5d99062d687017e57', NULL, NULL, 1798376475.8315015, NULL, '6639d26fc6aff063d687017e57', '6639d26fc5d99062d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (56, '6639d2705e904066d687017e57', 'message.inbound.slack.C1', '{"content":"say chat","slack":{"channel":"C1","user":"U1","ts":"100.1","threadTs":"100.1"},"raw":{"type":"event_callback","api_app_id":"A1","event_id":"2b41ace9-0868-4993-8048-65dd9056a073","authorizations":[{"user_id":"UBOT","is_bot":true}],"event":{"type":"message","channel":"C1","user":"U1","ts":"100.1","text":"say chat"}}}', '6639d2705e904066d687017e57', 'C1/100.1', 'U1', 1798376475.977984, 'ab7dfef6120715dacc31e28c81771e0118b0e3a0', NULL, NULL, 0, false, 'slack', 'C1/100.1', false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (57, '6639d27091b60069d687017e57', 'agent.outcome.helpdesk.chat.done', '{"content":"did say chat","executionId":"6639d2705f599067d687017e57","verdict":null}', '6639d2705e904066d687017e57', 'C1/100.1', NULL, 1798376476.1874824, NULL, '6639d2705f599067d687017e57', '6639d2705e904066d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (58, '6639d270c632e06ad687017e57', 'agent.skill.request', '{"content":"hold slot-taken"}', '6639d270c632e06ad687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376476.4024744, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (59, '6639d2711175a06cd687017e57', 'agent.skill.request', '{"content":"say no-slot"}', '6639d2711175a06cd687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376476.7107422, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (60, '6639d27141ff806ed687017e57', 'agent.skill.request', '{"content":"say paused"}', '6639d27141ff806ed687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376476.909536, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (61, '6639d2715db03070d687017e57', 'agent.skill.request', '{"content":"say down"}', '6639d2715db03070d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376477.022975, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (62, '6639d27198b3a072d687017e57', 'agent.skill.request', '{"content":"say paused-child","to":"paused"}', '6639d27198b3a072d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376477.264696, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (63, '6639d271c2df7074d687017e57', 'agent.skill.request', '{"content":"say answered"}', '6639d271c2df7074d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376477.4374285, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (64, '6639d271e70cc077d687017e57', 'agent.input.request.asker', '{"content":"Go on?","executionId":"6639d271c34c6075d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d271e5fac076d687017e57/change/"}', '6639d271c2df7074d687017e57', NULL, NULL, 1798376477.585608, NULL, '6639d271c34c6075d687017e57', '6639d271c2df7074d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (65, '6639d272121a6078d687017e57', 'agent.skill.request', '{"content":"say backoff"}', '6639d272121a6078d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376477.7619543, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (66, '6639d272489ba07ad687017e57', 'review.asked', '{"content":"say superseded"}', '6639d272489ba07ad687017e57', 'pull-7', NULL, 1798376477.985207, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (67, '6639d2726726d07cd687017e57', 'review.asked', '{"content":"say debounced"}', '6639d2726726d07cd687017e57', 'pull-7', NULL, 1798376478.1103134, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (68, '6639d27294e4a07ed687017e57', 'agent.skill.request', '{"content":"hold http-cut"}', '6639d27294e4a07ed687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376478.2976692, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (69, '6639d272c2cbe080d687017e57', 'agent.skill.request', '{"content":"hold http-cut-destructive"}', '6639d272c2cbe080d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376478.485691, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (70, '6639d272d8ce0083d687017e57', 'agent.input.request.plain', '{"content":"Let plain run the destructive skill deploy?","executionId":"6639d272c35ef081d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d272d5a9f082d687017e57/change/"}', '6639d272c2cbe080d687017e57', NULL, NULL, 1798376478.575837, NULL, '6639d272c35ef081d687017e57', '6639d272c2cbe080d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (71, '6639d2733cdf2085d687017e57', 'agent.skill.request', '{"content":"hold a2a-cut"}', '6639d2733cdf2085d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376478.9857094, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (72, '6639d27374a0d087d687017e57', 'agent.skill.request', '{"content":"hold a2a-cut-destructive"}', '6639d27374a0d087d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376479.214089, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (73, '6639d27399c6308ad687017e57', 'agent.input.request.remote', '{"content":"Let remote run the destructive skill deploy?","executionId":"6639d2737532e088d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d27396521089d687017e57/change/"}', '6639d27374a0d087d687017e57', NULL, NULL, 1798376479.3662393, NULL, '6639d2737532e088d687017e57', '6639d27374a0d087d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (74, '6639d2741aaf008cd687017e57', 'agent.skill.request', '{"content":"hold model-cut"}', '6639d2741aaf008cd687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376479.894252, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (75, '6639d2745c6ad08ed687017e57', 'agent.skill.request', '{"content":"say step-cut"}', '6639d2745c6ad08ed687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376480.1634967, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (76, '6639d2746a21f090d687017e57', 'dispatch.dropped.superseded', '{"content":"1 execution was dropped for plain (superseded). A newer event came, and runs as execution 6639d27267bdb07dd687017e57.","reason":"superseded","count":1,"agent":"plain","skill":"review","route":"review","executionId":"6639d2724941b07bd687017e57"}', '6639d272489ba07ad687017e57', NULL, NULL, 1798376480.2196748, NULL, '6639d2724941b07bd687017e57', '6639d272489ba07ad687017e57', 1, true, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (77, '6639d274a9621091d687017e57', 'agent.skill.request', '{"content":"say step-cut-destructive"}', '6639d274a9621091d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376480.47875, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (78, '6639d274cc9f4094d687017e57', 'agent.input.request.steps', '{"content":"Let steps run the destructive skill deploy?","executionId":"6639d274a9f31092d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d274c82b1093d687017e57/change/"}', '6639d274a9621091d687017e57', NULL, NULL, 1798376480.623087, NULL, '6639d274a9f31092d687017e57', '6639d274a9621091d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (79, '6639d2755302d096d687017e57', 'agent.skill.request', '{"content":"hold child-cut","to":"plain"}', '6639d2755302d096d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376481.1735451, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (80, '6639d275a8f79098d687017e57', 'agent.skill.request', '{"content":"hold child-cut-destructive","to":"plain","skill":"deploy"}', '6639d275a8f79098d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376481.5256214, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (81, '6639d275ed10a09bd687017e57', 'agent.input.request.relay', '{"content":"Let plain run the destructive skill deploy?","executionId":"6639d275a9760099d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d275e9d1909ad687017e57/change/"}', '6639d275a8f79098d687017e57', NULL, NULL, 1798376481.8045506, NULL, '6639d275a9760099d687017e57', '6639d275a8f79098d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (82, '6639d27680b4b09dd687017e57', 'agent.skill.request', '{"content":"hold a2a-child-cut","to":"remote"}', '6639d27680b4b09dd687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376482.4092872, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (83, '6639d27720d9009fd687017e57', 'agent.skill.request', '{"content":"hold tasks-cut"}', '6639d27720d9009fd687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376483.0652282, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (84, '6639d277949230a1d687017e57', 'agent.skill.request', '{"content":"note=a,note=b/note=c,note=hold,note=d between-tools"}', '6639d277949230a1d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376483.5392308, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (85, '6639d278278a50a3d687017e57', 'agent.skill.request', '{"content":"plain=a,plain=b/plain=c,plain=hold,plain=d between-tasks"}', '6639d278278a50a3d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376484.1412172, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (86, '6639d279082240a5d687017e57', 'agent.skill.request', '{"content":"note=a,plain=b,note=c,plain=hold,note=d,plain=e tools-and-tasks"}', '6639d279082240a5d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376485.0611517, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (87, '6639d27a3a8890a7d687017e57', 'agent.skill.request', '{"content":"note=a,erase=hold approved-tool-cut"}', '6639d27a3a8890a7d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376486.3161643, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (88, '6639d27b27ce20aad687017e57', 'agent.input.request.scripted', '{"content":"May scripted call the tool erase with these arguments?\n{\n  \"text\": \"hold approved-tool-cut\"\n}","executionId":"6639d27a3bae40a8d687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d27b1acfc0a9d687017e57/change/"}', '6639d27a3a8890a7d687017e57', NULL, NULL, 1798376487.2880294, NULL, '6639d27a3bae40a8d687017e57', '6639d27a3a8890a7d687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (89, '6639d27bdad410acd687017e57', 'agent.skill.request', '{"content":"note=a,note=hold tool-cut-destructive"}', '6639d27bdad410acd687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376488.0213096, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (90, '6639d27c07c6e0afd687017e57', 'agent.input.request.scripted', '{"content":"Let scripted run the destructive skill deploy?","executionId":"6639d27bdb4490add687017e57","url":"http://127.0.0.1:37463/admin/routesapp/approval/6639d27c064d90aed687017e57/change/"}', '6639d27bdad410acd687017e57', NULL, NULL, 1798376488.2054183, NULL, '6639d27bdb4490add687017e57', '6639d27bdad410acd687017e57', 1, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 0);
INSERT INTO public.routesapp_event VALUES (91, '6639d27cbba850b1d687017e57', 'agent.skill.request', '{"content":"3600 long-sleep"}', '6639d27cbba850b1d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376488.942209, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (92, '6639d27cf9b890b3d687017e57', 'agent.skill.request', '{"content":"7200 longest-sleep"}', '6639d27cf9b890b3d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376489.196421, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (93, '6639d27d6dd860b5d687017e57', 'agent.skill.request', '{"content":"55 short-sleep"}', '6639d27d6dd860b5d687017e57', NULL, 'key:PATCHBAY_API_KEY', 1798376489.6720662, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (94, '6639d27f9c9720b7d687017e57', 'work.asked', '{"content":"say waiting-job"}', '6639d27f9c9720b7d687017e57', NULL, NULL, 1798376491.960687, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, 'b9835a58fb56572d', 1);
INSERT INTO public.routesapp_event VALUES (95, '6639d28633542000edb43d6ba9', 'agent.skill.request', '{"content":"say unscreened"}', '6639d28633542000edb43d6ba9', NULL, 'pat', 1798376498.8695629, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, NULL, 0);
INSERT INTO public.routesapp_event VALUES (96, '6639d28ed530d000864793d8f7', 'mended.asked', '{"content":"say unrouted"}', '6639d28ed530d000864793d8f7', NULL, NULL, 1798376507.9211595, NULL, NULL, NULL, 0, false, NULL, NULL, false, NULL, NULL, 0);
INSERT INTO public.routesapp_execution VALUES ('6639d231df226002d687017e57', 'sent-once', NULL, 0, false, 'work', 'plain', 'work', 'route', NULL, false, 'done', NULL, '', 'did say done', NULL, 1, 10, 0, 1, NULL, 1798376410.4470994, 1798376410.455278, 1798376410.569511, 1798376410.4470994, NULL, 2, 0, false, 'sent-once');
INSERT INTO public.routesapp_execution VALUES ('6639d23234239005d687017e57', '6639d2323396f004d687017e57', NULL, 0, false, 'work', 'plain', NULL, 'direct', NULL, false, 'error', NULL, '', 'HTTP 400: as scripted', NULL, 1, 0, 0, 1, NULL, 1798376410.7925246, 1798376410.8291075, 1798376410.8848312, 1798376410.8037305, NULL, 2, 0, false, '6639d2323396f004d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d23266cb6008d687017e57', '6639d23266272007d687017e57', NULL, 0, false, 'work', 'nobody', NULL, 'direct', NULL, false, 'dropped', 'target_unresolved', 'There is no agent nobody.', '', NULL, 0, 0, 0, 0, NULL, 1798376411.0000095, NULL, 1798376411.0062122, NULL, NULL, 0, 0, false, '6639d23266272007d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26df04ac057d687017e57', '6639d26def087056d687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 10, 0, 2, '{"id": "root", "agent": "relay", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 2}, "turns": [{"input": "say recipe-skill", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:13.562Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:13.562Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:13.562Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first recipe-skill", "status": "done", "text": "did first recipe-skill", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:13.615Z"}, {"name": "call", "at": "2026-12-27T13:01:13.737Z"}], "startedAt": "2026-12-27T13:01:13.570Z", "finishedAt": "2026-12-27T13:01:13.737Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:13.570Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:13.570Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:13.737Z"}], "children": []}, {"id": "root/plain.2", "agent": "plain", "skill": "deploy", "state": "running", "budget": {"maxTurns": 999}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "say recipe-skill", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:13.812Z"}], "startedAt": "2026-12-27T13:01:13.738Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:13.738Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:13.738Z"}], "children": []}]}', 1798376473.4291842, 1798376473.4828753, NULL, 1798635673.8784373, NULL, 2, 0, false, '6639d26def087056d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2329863200ad687017e57', '6639d23297ae9009d687017e57', NULL, 0, false, 'work', 'asker', NULL, 'direct', NULL, false, 'interrupted', NULL, 'key:PATCHBAY_API_KEY interrupted it.', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "asker", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "say interrupted", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:00:11.400Z"}], "startedAt": "2026-12-27T13:00:11.327Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:11.327Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:11.327Z"}, {"from": "running", "to": "suspended", "cause": "ask", "at": "2026-12-27T13:00:11.400Z"}], "children": []}', 1798376411.2031422, 1798376411.2418368, 1798376411.740797, 1798635611.450784, NULL, 3, 0, false, '6639d23297ae9009d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26cc8f5704fd687017e57', '6639d26cc844904ed687017e57', NULL, 0, false, 'work', 'asker', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "asker", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "suspend recipe-suspend", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:12.402Z"}], "startedAt": "2026-12-27T13:01:12.378Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:12.378Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:12.378Z"}, {"from": "running", "to": "suspended", "cause": "question", "at": "2026-12-27T13:01:12.402Z"}], "children": []}', 1798376472.2194984, 1798376472.2787662, NULL, 1798635672.4102583, NULL, 2, 0, false, '6639d26cc844904ed687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26fc6aff063d687017e57', '6639d26fc5d99062d687017e57', NULL, 0, false, 'work', 'tasks', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "tasks", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "say recipe-tasks", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:a", "at": "2026-12-27T13:01:15.615Z"}, {"name": "step:b", "at": "2026-12-27T13:01:15.636Z"}, {"name": "step:e", "at": "2026-12-27T13:01:15.722Z"}, {"name": "step:c", "at": "2026-12-27T13:01:15.764Z"}, {"name": "step:d", "at": "2026-12-27T13:01:15.764Z"}, {"name": "step:f", "at": "2026-12-27T13:01:15.766Z"}], "startedAt": "2026-12-27T13:01:15.537Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:15.537Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:15.537Z"}, {"from": "running", "to": "suspended", "cause": "ask", "at": "2026-12-27T13:01:15.767Z"}], "children": []}', 1798376475.3559208, 1798376475.3999772, NULL, 1798635675.813308, NULL, 2, 0, false, '6639d26fc5d99062d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26ea6b9205bd687017e57', '6639d26ea62ff05ad687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 10, 0, 2, '{"id": "root", "agent": "relay", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 2}, "turns": [{"input": "judge recipe-verdict", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:14.253Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:14.253Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:14.253Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first recipe-verdict", "status": "done", "text": "did first recipe-verdict", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:14.289Z"}, {"name": "call", "at": "2026-12-27T13:01:14.310Z"}], "startedAt": "2026-12-27T13:01:14.253Z", "finishedAt": "2026-12-27T13:01:14.310Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:14.253Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:14.253Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:14.310Z"}], "children": []}, {"id": "root/plain.2", "agent": "plain", "skill": "work", "state": "running", "budget": {"maxTurns": 999}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "judge recipe-verdict", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:14.341Z"}, {"name": "call", "at": "2026-12-27T13:01:14.357Z"}], "startedAt": "2026-12-27T13:01:14.310Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:14.310Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:14.310Z"}], "children": []}]}', 1798376474.1764183, 1798376474.1993988, NULL, 1798635674.3750715, NULL, 2, 0, false, '6639d26ea62ff05ad687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26d303b0053d687017e57', '6639d26d2fced052d687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 14, 0, 2, '{"id": "root", "agent": "relay", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 14, "toolCalls": 0, "turns": 2}, "turns": [{"input": "ask recipe-question", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:12.805Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:12.805Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:12.805Z"}, {"from": "running", "to": "suspended", "cause": "question", "at": "2026-12-27T13:01:13.227Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first recipe-question", "status": "done", "text": "did first recipe-question", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:12.913Z"}, {"name": "call", "at": "2026-12-27T13:01:12.984Z"}], "startedAt": "2026-12-27T13:01:12.814Z", "finishedAt": "2026-12-27T13:01:12.984Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:12.814Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:12.814Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:12.984Z"}], "children": []}, {"id": "root/remote.2", "agent": "remote", "skill": "work", "state": "suspended", "budget": {"maxTurns": 999}, "usage": {"totalTokens": 4, "toolCalls": 0, "turns": 1}, "turns": [{"input": "ask recipe-question", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 4, "steps": [{"name": "quota", "at": "2026-12-27T13:01:13.073Z"}, {"name": "call", "at": "2026-12-27T13:01:13.227Z"}], "startedAt": "2026-12-27T13:01:12.984Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:12.984Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:12.984Z"}, {"from": "running", "to": "suspended", "cause": "pending", "at": "2026-12-27T13:01:13.227Z"}], "children": []}]}', 1798376472.6424925, 1798376472.6968393, NULL, 1798635673.2742388, NULL, 2, 0, false, '6639d26d2fced052d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2715e208071d687017e57', '6639d2715db03070d687017e57', NULL, 0, false, 'work', 'down', NULL, 'direct', NULL, false, 'queued', NULL, 'cannot connect to down.invalid: Connection refused', '', NULL, 0, 0, 0, 1, NULL, 1798376477.0247884, 1798376477.0596943, NULL, 1798376477.0300093, NULL, 2, 0, false, '6639d2715db03070d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26f04db405fd687017e57', '6639d26f043d105ed687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 20, 2, 2, '{"id": "root", "agent": "relay", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 20, "toolCalls": 2, "turns": 2}, "turns": [{"input": "note=a,erase=b recipe-tool", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:14.730Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:14.730Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:14.730Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first recipe-tool", "status": "done", "text": "did first recipe-tool", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:14.770Z"}, {"name": "call", "at": "2026-12-27T13:01:14.823Z"}], "startedAt": "2026-12-27T13:01:14.730Z", "finishedAt": "2026-12-27T13:01:14.823Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:14.730Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:14.730Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:14.823Z"}], "children": []}, {"id": "root/scripted.2", "agent": "scripted", "skill": "work", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 10, "toolCalls": 2, "turns": 1}, "turns": [{"input": "note=a,erase=b recipe-tool", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:14.898Z"}, {"name": "tools", "at": "2026-12-27T13:01:14.968Z"}, {"name": "model", "at": "2026-12-27T13:01:15.012Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:15.091Z"}], "startedAt": "2026-12-27T13:01:14.823Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:14.823Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:14.823Z"}], "children": []}]}', 1798376474.5619907, 1798376474.6173193, NULL, 1798635675.125834, NULL, 2, 0, false, '6639d26f043d105ed687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2335d0ba00fd687017e57', '6639d2335ab3b00ed687017e57', NULL, 0, false, 'work', 'asker', NULL, 'direct', NULL, false, 'interrupted', NULL, 'key:PATCHBAY_API_KEY interrupted it.', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "asker", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "say retried", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:00:12.320Z"}], "startedAt": "2026-12-27T13:00:12.259Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:12.259Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:12.259Z"}, {"from": "running", "to": "suspended", "cause": "ask", "at": "2026-12-27T13:00:12.320Z"}], "children": []}', 1798376412.0086567, 1798376412.1105762, 1798376412.8839731, 1798635612.349926, NULL, 3, 0, false, '6639d2335ab3b00ed687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d23476a7c015d687017e57', '6639d234728fe014d687017e57', NULL, 0, false, 'work', 'plain', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 0, 0, 1, '{"id": "root", "agent": "plain", "skill": "work", "state": "suspended", "budget": {}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "ask http-question", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "call", "at": "2026-12-27T13:00:13.623Z"}], "startedAt": "2026-12-27T13:00:13.575Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:13.575Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:13.575Z"}, {"from": "running", "to": "suspended", "cause": "question", "at": "2026-12-27T13:00:13.624Z"}], "children": []}', 1798376413.1621327, 1798376413.3782082, NULL, 1798635613.6828501, NULL, 2, 0, false, '6639d234728fe014d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d23639bf4019d687017e57', '6639d2362c6cc018d687017e57', NULL, 0, false, 'deploy', 'plain', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 0, 0, 0, 1, '{"id": "root", "agent": "plain", "skill": "deploy", "state": "suspended", "budget": {}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "say http-skill", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:00:16.038Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:16.038Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:16.039Z"}, {"from": "running", "to": "suspended", "cause": "skill", "at": "2026-12-27T13:00:16.039Z"}], "children": []}', 1798376415.0098014, 1798376415.3853014, NULL, 1798635616.2737236, NULL, 2, 0, false, '6639d2362c6cc018d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d238ca45701dd687017e57', '6639d238c854801cd687017e57', NULL, 0, false, 'work', 'plain', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 0, 0, 1, '{"id": "root", "agent": "plain", "skill": "work", "state": "suspended", "budget": {}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "judge http-verdict", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "call", "at": "2026-12-27T13:00:18.161Z"}], "startedAt": "2026-12-27T13:00:18.136Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:18.136Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:18.136Z"}, {"from": "running", "to": "suspended", "cause": "verdict", "at": "2026-12-27T13:00:18.161Z"}], "children": []}', 1798376417.6989212, 1798376417.9623046, NULL, 1798635618.171221, NULL, 2, 0, false, '6639d238c854801cd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d23a65d22021d687017e57', '6639d23a64945020d687017e57', NULL, 0, false, 'work', 'remote', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 4, 0, 1, '{"id": "root", "agent": "remote", "skill": "work", "state": "suspended", "budget": {}, "usage": {"totalTokens": 4, "toolCalls": 0, "turns": 1}, "turns": [{"input": "ask a2a-question", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 4, "steps": [{"name": "call", "at": "2026-12-27T13:00:20.133Z"}], "startedAt": "2026-12-27T13:00:19.500Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:19.500Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:19.500Z"}, {"from": "running", "to": "suspended", "cause": "question", "at": "2026-12-27T13:00:20.133Z"}], "children": []}', 1798376419.384632, 1798376419.4291704, NULL, 1798635620.212256, NULL, 2, 0, false, '6639d23a64945020d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d23c39ddb025d687017e57', '6639d23c38edc024d687017e57', NULL, 0, false, 'deploy', 'remote', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 0, 0, 0, 1, '{"id": "root", "agent": "remote", "skill": "deploy", "state": "suspended", "budget": {}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "say a2a-skill", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:00:22.045Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:22.045Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:22.045Z"}, {"from": "running", "to": "suspended", "cause": "skill", "at": "2026-12-27T13:00:22.045Z"}], "children": []}', 1798376421.301738, 1798376421.4006188, NULL, 1798635622.132196, NULL, 2, 0, false, '6639d23c38edc024d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d23e682ec029d687017e57', '6639d23e653eb028d687017e57', NULL, 0, false, 'work', 'remote', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 0, 0, 1, '{"id": "root", "agent": "remote", "skill": "work", "state": "suspended", "budget": {}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "judge a2a-verdict", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "call", "at": "2026-12-27T13:00:24.679Z"}], "startedAt": "2026-12-27T13:00:24.110Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:24.110Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:24.110Z"}, {"from": "running", "to": "suspended", "cause": "verdict", "at": "2026-12-27T13:00:24.679Z"}], "children": []}', 1798376423.5886106, 1798376423.7531655, NULL, 1798635624.7333171, NULL, 2, 0, false, '6639d23e653eb028d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2705f599067d687017e57', '6639d2705e904066d687017e57', 'C1/100.1', 0, false, 'chat', 'helpdesk', NULL, 'channel', NULL, true, 'done', NULL, '', 'did say chat', NULL, 1, 10, 0, 1, '{"id": "root", "agent": "helpdesk", "skill": "chat", "state": "closed", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "say chat", "status": "done", "text": "did say chat", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "model", "at": "2026-12-27T13:01:16.174Z"}], "startedAt": "2026-12-27T13:01:16.069Z", "finishedAt": "2026-12-27T13:01:16.175Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:16.066Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:16.069Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:16.175Z"}, {"from": "idle", "to": "closed", "cause": "close", "at": "2026-12-27T13:01:16.175Z"}], "children": []}', 1798376475.982148, 1798376475.998477, 1798376476.1763556, 1798376475.982148, NULL, 2, 0, false, '6639d2705e904066d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d270c6d0d06bd687017e57', '6639d270c632e06ad687017e57', NULL, 0, false, 'work', 'single', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, NULL, 1798376476.4050229, 1798376476.4666786, NULL, 1798376476.4235737, NULL, 1, 0, false, '6639d270c632e06ad687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27267bdb07dd687017e57', '6639d2726726d07cd687017e57', 'pull-7', 0, false, 'review', 'plain', 'review', 'route', NULL, false, 'queued', NULL, 'Debounced: it runs after 600 s of quiet on its subject.', '', NULL, 0, 0, 0, 0, NULL, 1798376478.1136005, NULL, NULL, 1798377078.1136005, 1798376477.9887545, 0, 0, false, '6639d2726726d07cd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2714347e06fd687017e57', '6639d27141ff806ed687017e57', NULL, 0, false, 'work', 'paused', NULL, 'direct', NULL, false, 'queued', NULL, '', '', NULL, 0, 0, 0, 0, NULL, 1798376476.914842, NULL, NULL, 1798376476.9324853, NULL, 0, 0, false, '6639d27141ff806ed687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2724941b07bd687017e57', '6639d272489ba07ad687017e57', 'pull-7', 0, false, 'review', 'plain', 'review', 'route', NULL, false, 'dropped', 'superseded', 'A newer event came, and runs as execution 6639d27267bdb07dd687017e57.', '', NULL, 0, 0, 0, 0, NULL, 1798376477.9887545, NULL, 1798376478.1166322, 1798377077.9887545, 1798376477.9887545, 1, 0, false, '6639d272489ba07ad687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d272959cf07fd687017e57', '6639d27294e4a07ed687017e57', NULL, 0, false, 'work', 'plain', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, NULL, 1798376478.300641, 1798376478.348346, NULL, 1798376478.3111162, NULL, 1, 0, false, '6639d27294e4a07ed687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27214230079d687017e57', '6639d272121a6078d687017e57', NULL, 0, false, 'work', 'plain', NULL, 'direct', NULL, false, 'queued', NULL, 'Attempt 1 failed, and the next is in 600 s: HTTP 503', '', NULL, 1, 0, 0, 1, NULL, 1798376477.7703032, 1798376477.8013425, NULL, 1798377077.8447423, NULL, 2, 0, false, '6639d272121a6078d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d271991b5073d687017e57', '6639d27198b3a072d687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 10, 0, 0, '{"id": "root", "agent": "relay", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 2}, "turns": [{"input": "say paused-child", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:17.371Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:17.371Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:17.371Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first paused-child", "status": "done", "text": "did first paused-child", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:17.386Z"}, {"name": "call", "at": "2026-12-27T13:01:17.398Z"}], "startedAt": "2026-12-27T13:01:17.371Z", "finishedAt": "2026-12-27T13:01:17.398Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:17.371Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:17.371Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:17.398Z"}], "children": []}, {"id": "root/paused.2", "agent": "paused", "skill": "work", "state": "running", "budget": {"maxTurns": 999}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "say paused-child", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:17.398Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:17.398Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:17.398Z"}], "children": []}]}', 1798376477.2663689, 1798376477.30599, NULL, 1798376477.2723684, NULL, 1, 0, false, '6639d27198b3a072d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d272c35ef081d687017e57', '6639d272c2cbe080d687017e57', NULL, 0, false, 'deploy', 'plain', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 1, '{"id": "root", "agent": "plain", "skill": "deploy", "state": "suspended", "budget": {}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold http-cut-destructive", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:18.557Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:18.557Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:18.557Z"}, {"from": "running", "to": "suspended", "cause": "skill", "at": "2026-12-27T13:01:18.560Z"}], "children": []}', 1798376478.4880629, 1798376478.5173507, NULL, 1798376478.761225, NULL, 3, 0, false, '6639d272c2cbe080d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2733d835086d687017e57', '6639d2733cdf2085d687017e57', NULL, 0, false, 'work', 'remote', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, NULL, 1798376478.9883597, 1798376479.038192, NULL, 1798376478.996512, NULL, 1, 0, false, '6639d2733cdf2085d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2737532e088d687017e57', '6639d27374a0d087d687017e57', NULL, 0, false, 'deploy', 'remote', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 1, '{"id": "root", "agent": "remote", "skill": "deploy", "state": "suspended", "budget": {}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold a2a-cut-destructive", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:19.347Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:19.346Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:19.347Z"}, {"from": "running", "to": "suspended", "cause": "skill", "at": "2026-12-27T13:01:19.347Z"}], "children": []}', 1798376479.216448, 1798376479.254577, NULL, 1798376479.610316, NULL, 3, 0, false, '6639d27374a0d087d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2741b3b208dd687017e57', '6639d2741aaf008cd687017e57', NULL, 0, false, 'work', 'ava', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "ava", "skill": "work", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold model-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:20.055Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:20.055Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:20.055Z"}], "children": []}', 1798376479.8965147, 1798376480.0053089, NULL, 1798376479.965676, NULL, 1, 0, false, '6639d2741aaf008cd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2409dd7802dd687017e57', '6639d2409cbd102cd687017e57', NULL, 0, false, 'work', 'verbs', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 4, 0, 2, '{"id": "root", "agent": "verbs", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 4, "toolCalls": 0, "turns": 2}, "turns": [{"input": "say a2a-ask", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "emit:work.noted", "at": "2026-12-27T13:00:26.827Z"}, {"name": "send", "at": "2026-12-27T13:00:27.348Z"}], "startedAt": "2026-12-27T13:00:26.485Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:26.485Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:26.485Z"}, {"from": "running", "to": "suspended", "cause": "ask", "at": "2026-12-27T13:00:28.613Z"}], "children": [{"id": "root/paused.1", "agent": "paused", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "never a2a-ask", "status": "interrupted", "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:00:27.371Z", "finishedAt": "2026-12-27T13:00:27.625Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:27.348Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:27.371Z"}, {"from": "running", "to": "idle", "cause": "interrupted", "at": "2026-12-27T13:00:27.625Z"}], "children": []}, {"id": "root/remote.2", "agent": "remote", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 4, "toolCalls": 0, "turns": 1}, "turns": [{"input": "ask a2a-ask", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 4, "steps": [{"name": "quota", "at": "2026-12-27T13:00:28.150Z"}, {"name": "call", "at": "2026-12-27T13:00:28.613Z"}], "startedAt": "2026-12-27T13:00:27.626Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:27.371Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:27.626Z"}, {"from": "running", "to": "suspended", "cause": "pending", "at": "2026-12-27T13:00:28.613Z"}], "children": []}]}', 1798376425.9055457, 1798376426.0832112, NULL, 1798635628.808464, NULL, 2, 0, false, '6639d2409cbd102cd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2443adda033d687017e57', '6639d244363f4032d687017e57', NULL, 0, false, 'work', 'ava', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 10, 1, 1, '{"id": "root", "agent": "ava", "skill": "work", "state": "suspended", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 10, "toolCalls": 1, "turns": 1}, "turns": [{"input": "ask llm-question", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "model", "at": "2026-12-27T13:00:58.968Z"}], "startedAt": "2026-12-27T13:00:29.904Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:29.904Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:29.904Z"}, {"from": "running", "to": "suspended", "cause": "question", "at": "2026-12-27T13:00:58.971Z"}], "children": []}', 1798376429.6944492, 1798376429.7798586, NULL, 1798635659.0609305, NULL, 2, 0, false, '6639d244363f4032d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d260fb73f03bd687017e57', '6639d260fa8d903ad687017e57', NULL, 0, false, 'judge', 'ava', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 10, 0, 1, '{"id": "root", "agent": "ava", "skill": "judge", "state": "suspended", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "judge llm-verdict", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "model", "at": "2026-12-27T13:01:00.131Z"}], "startedAt": "2026-12-27T13:01:00.025Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:00.025Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:00.025Z"}, {"from": "running", "to": "suspended", "cause": "verdict", "at": "2026-12-27T13:01:00.132Z"}], "children": []}', 1798376459.84341, 1798376459.8851116, NULL, 1798635660.236095, NULL, 2, 0, false, '6639d260fa8d903ad687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26082042037d687017e57', '6639d2608147a036d687017e57', NULL, 0, false, 'deploy', 'ava', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 0, 0, 0, 1, '{"id": "root", "agent": "ava", "skill": "deploy", "state": "suspended", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "say llm-skill", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:00:59.526Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:00:59.526Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:00:59.526Z"}, {"from": "running", "to": "suspended", "cause": "skill", "at": "2026-12-27T13:00:59.526Z"}], "children": []}', 1798376459.3460228, 1798376459.4214659, NULL, 1798635659.6198263, NULL, 2, 0, false, '6639d2608147a036d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2619c83a03fd687017e57', '6639d2619beb203ed687017e57', NULL, 0, false, 'work', 'scripted', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 10, 2, 1, '{"id": "root", "agent": "scripted", "skill": "work", "state": "suspended", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 10, "toolCalls": 2, "turns": 1}, "turns": [{"input": "note=a,erase=b,note=c llm-tool", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "tools", "at": "2026-12-27T13:01:08.987Z"}, {"name": "model", "at": "2026-12-27T13:01:09.088Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:09.212Z"}], "startedAt": "2026-12-27T13:01:00.656Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:00.656Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:00.656Z"}, {"from": "running", "to": "suspended", "cause": "tool", "at": "2026-12-27T13:01:09.213Z"}], "children": []}', 1798376460.5031164, 1798376460.5748963, NULL, 1798635669.2444518, NULL, 2, 0, false, '6639d2619beb203ed687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26c1a0fa04bd687017e57', '6639d26c18abd04ad687017e57', NULL, 0, false, 'work', 'asker', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "asker", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "say recipe-ask", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:11.776Z"}], "startedAt": "2026-12-27T13:01:11.733Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:11.733Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:11.733Z"}, {"from": "running", "to": "suspended", "cause": "ask", "at": "2026-12-27T13:01:11.776Z"}], "children": []}', 1798376471.503136, 1798376471.5822752, NULL, 1798635671.835822, NULL, 2, 0, false, '6639d26c18abd04ad687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26a2d74a043d687017e57', '6639d26a2c94e042d687017e57', NULL, 0, false, 'work', 'scripted', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 20, 2, 3, '{"id": "root", "agent": "scripted", "skill": "work", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 20, "toolCalls": 2, "turns": 3}, "turns": [{"input": "plain=a,asker=b,plain=c llm-ask", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "tools", "at": "2026-12-27T13:01:09.670Z"}, {"name": "model", "at": "2026-12-27T13:01:09.701Z"}], "startedAt": "2026-12-27T13:01:09.612Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:09.612Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:09.612Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "closed", "budget": {"maxTurns": 99}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "a llm-ask", "status": "done", "text": "did a llm-ask", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:09.753Z"}, {"name": "call", "at": "2026-12-27T13:01:09.778Z"}], "startedAt": "2026-12-27T13:01:09.702Z", "finishedAt": "2026-12-27T13:01:09.778Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:09.702Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:09.702Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:09.778Z"}, {"from": "idle", "to": "closed", "cause": "close", "at": "2026-12-27T13:01:09.778Z"}], "children": []}, {"id": "root/asker.2", "agent": "asker", "skill": "work", "state": "running", "budget": {"maxTurns": 98, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "b llm-ask", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:09.799Z"}], "startedAt": "2026-12-27T13:01:09.778Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:09.778Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:09.778Z"}], "children": []}]}', 1798376469.4854, 1798376469.5186539, NULL, 1798635669.8388786, NULL, 2, 0, false, '6639d26a2c94e042d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d26af2b3f047d687017e57', '6639d26af1d03046d687017e57', NULL, 0, false, 'work', 'scripted', NULL, 'direct', NULL, false, 'pending', NULL, 'It waits for a person.', '', NULL, 1, 20, 2, 3, '{"id": "root", "agent": "scripted", "skill": "work", "state": "suspended", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 20, "toolCalls": 2, "turns": 3}, "turns": [{"input": "plain=a,plain=ask,plain=c llm-member-question", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "tools", "at": "2026-12-27T13:01:10.683Z"}, {"name": "model", "at": "2026-12-27T13:01:10.796Z"}], "startedAt": "2026-12-27T13:01:10.614Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:10.614Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:10.614Z"}, {"from": "running", "to": "suspended", "cause": "question", "at": "2026-12-27T13:01:11.064Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "closed", "budget": {"maxTurns": 99}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "a llm-member-question", "status": "done", "text": "did a llm-member-question", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:10.941Z"}, {"name": "call", "at": "2026-12-27T13:01:11.017Z"}], "startedAt": "2026-12-27T13:01:10.796Z", "finishedAt": "2026-12-27T13:01:11.017Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:10.796Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:10.796Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:11.017Z"}, {"from": "idle", "to": "closed", "cause": "close", "at": "2026-12-27T13:01:11.018Z"}], "children": []}, {"id": "root/plain.2", "agent": "plain", "skill": "work", "state": "suspended", "budget": {"maxTurns": 98}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "ask llm-member-question", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:11.037Z"}, {"name": "call", "at": "2026-12-27T13:01:11.064Z"}], "startedAt": "2026-12-27T13:01:11.018Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:11.018Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:11.018Z"}, {"from": "running", "to": "suspended", "cause": "pending", "at": "2026-12-27T13:01:11.064Z"}], "children": []}]}', 1798376470.2933385, 1798376470.4050949, NULL, 1798635671.091515, NULL, 2, 0, false, '6639d26af1d03046d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2711267006dd687017e57', '6639d2711175a06cd687017e57', NULL, 0, false, 'work', 'single', NULL, 'direct', NULL, false, 'queued', NULL, '', '', NULL, 0, 0, 0, 0, NULL, 1798376476.7146244, NULL, NULL, 1798376476.727297, NULL, 0, 0, false, '6639d2711175a06cd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d274a9f31092d687017e57', '6639d274a9621091d687017e57', NULL, 0, false, 'deploy', 'steps', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "steps", "skill": "deploy", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "say step-cut-destructive", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "person:skill", "at": "2026-12-27T13:01:20.997Z"}, {"name": "step:before", "at": "2026-12-27T13:01:21.041Z"}], "startedAt": "2026-12-27T13:01:20.963Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:20.962Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:20.963Z"}, {"from": "running", "to": "suspended", "cause": "skill", "at": "2026-12-27T13:01:20.963Z"}, {"from": "suspended", "to": "running", "cause": "answer", "at": "2026-12-27T13:01:20.997Z"}], "children": []}', 1798376480.4810903, 1798376480.5204787, NULL, 1798376480.8466465, NULL, 3, 0, false, '6639d274a9621091d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d275538eb097d687017e57', '6639d2755302d096d687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 10, 0, 0, '{"id": "root", "agent": "relay", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 2}, "turns": [{"input": "hold child-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:21.285Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:21.285Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:21.285Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first child-cut", "status": "done", "text": "did first child-cut", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:21.314Z"}, {"name": "call", "at": "2026-12-27T13:01:21.402Z"}], "startedAt": "2026-12-27T13:01:21.287Z", "finishedAt": "2026-12-27T13:01:21.402Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:21.287Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:21.287Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:21.402Z"}], "children": []}, {"id": "root/plain.2", "agent": "plain", "skill": "work", "state": "running", "budget": {"maxTurns": 999}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold child-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:21.431Z"}], "startedAt": "2026-12-27T13:01:21.402Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:21.402Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:21.402Z"}], "children": []}]}', 1798376481.1758034, 1798376481.2307208, NULL, 1798376481.1841586, NULL, 1, 0, false, '6639d2755302d096d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2745d06608fd687017e57', '6639d2745c6ad08ed687017e57', NULL, 0, false, 'work', 'steps', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "steps", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "say step-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:20.385Z"}], "startedAt": "2026-12-27T13:01:20.344Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:20.344Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:20.344Z"}], "children": []}', 1798376480.166007, 1798376480.2264798, NULL, 1798376480.1748924, NULL, 1, 0, false, '6639d2745c6ad08ed687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d277214400a0d687017e57', '6639d27720d9009fd687017e57', NULL, 0, false, 'work', 'tasks', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "tasks", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "hold tasks-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:a", "at": "2026-12-27T13:01:23.328Z"}, {"name": "step:b", "at": "2026-12-27T13:01:23.405Z"}, {"name": "step:e", "at": "2026-12-27T13:01:23.442Z"}, {"name": "step:c", "at": "2026-12-27T13:01:23.442Z"}, {"name": "step:d", "at": "2026-12-27T13:01:23.462Z"}, {"name": "step:f", "at": "2026-12-27T13:01:23.482Z"}], "startedAt": "2026-12-27T13:01:23.245Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:23.245Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:23.245Z"}], "children": []}', 1798376483.066956, 1798376483.1062276, NULL, 1798376483.079026, NULL, 1, 0, false, '6639d27720d9009fd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d275a9760099d687017e57', '6639d275a8f79098d687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 10, 0, 2, '{"id": "root", "agent": "relay", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 2}, "turns": [{"input": "hold child-cut-destructive", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:21.598Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:21.598Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:21.598Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first child-cut-destructive", "status": "done", "text": "did first child-cut-destructive", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:21.707Z"}, {"name": "call", "at": "2026-12-27T13:01:21.742Z"}], "startedAt": "2026-12-27T13:01:21.598Z", "finishedAt": "2026-12-27T13:01:21.742Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:21.598Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:21.598Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:21.742Z"}], "children": []}, {"id": "root/plain.2", "agent": "plain", "skill": "deploy", "state": "running", "budget": {"maxTurns": 999}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold child-cut-destructive", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:21.765Z"}, {"name": "person:skill", "at": "2026-12-27T13:01:22.264Z"}], "startedAt": "2026-12-27T13:01:21.742Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:21.742Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:21.742Z"}], "children": []}]}', 1798376481.5276635, 1798376481.5983956, NULL, 1798376482.0702028, NULL, 3, 0, false, '6639d275a8f79098d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27681d3409ed687017e57', '6639d27680b4b09dd687017e57', NULL, 0, false, 'work', 'relay', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 10, 0, 0, '{"id": "root", "agent": "relay", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 2}, "turns": [{"input": "hold a2a-child-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [], "startedAt": "2026-12-27T13:01:22.611Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:22.611Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:22.611Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "idle", "budget": {"maxTurns": 1000}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "first a2a-child-cut", "status": "done", "text": "did first a2a-child-cut", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:22.633Z"}, {"name": "call", "at": "2026-12-27T13:01:22.749Z"}], "startedAt": "2026-12-27T13:01:22.611Z", "finishedAt": "2026-12-27T13:01:22.749Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:22.611Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:22.611Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:22.749Z"}], "children": []}, {"id": "root/remote.2", "agent": "remote", "skill": "work", "state": "running", "budget": {"maxTurns": 999}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold a2a-child-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:22.893Z"}], "startedAt": "2026-12-27T13:01:22.750Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:22.750Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:22.750Z"}], "children": []}]}', 1798376482.4138935, 1798376482.4973083, NULL, 1798376482.422275, NULL, 1, 0, false, '6639d27680b4b09dd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d278283510a4d687017e57', '6639d278278a50a3d687017e57', NULL, 0, false, 'work', 'scripted', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 50, 0, 0, '{"id": "root", "agent": "scripted", "skill": "work", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 50, "toolCalls": 4, "turns": 6}, "turns": [{"input": "plain=a,plain=b/plain=c,plain=hold,plain=d between-tasks", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 20, "steps": [{"name": "tools", "at": "2026-12-27T13:01:24.357Z"}, {"name": "model", "at": "2026-12-27T13:01:24.449Z"}, {"name": "model", "at": "2026-12-27T13:01:24.713Z"}], "startedAt": "2026-12-27T13:01:24.309Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:24.309Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:24.309Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "closed", "budget": {"maxTurns": 99}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "a between-tasks", "status": "done", "text": "did a between-tasks", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:24.510Z"}, {"name": "call", "at": "2026-12-27T13:01:24.554Z"}], "startedAt": "2026-12-27T13:01:24.449Z", "finishedAt": "2026-12-27T13:01:24.554Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:24.449Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:24.449Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:24.554Z"}, {"from": "idle", "to": "closed", "cause": "close", "at": "2026-12-27T13:01:24.554Z"}], "children": []}, {"id": "root/plain.2", "agent": "plain", "skill": "work", "state": "closed", "budget": {"maxTurns": 98}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "b between-tasks", "status": "done", "text": "did b between-tasks", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:24.620Z"}, {"name": "call", "at": "2026-12-27T13:01:24.681Z"}], "startedAt": "2026-12-27T13:01:24.554Z", "finishedAt": "2026-12-27T13:01:24.681Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:24.554Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:24.554Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:24.681Z"}, {"from": "idle", "to": "closed", "cause": "close", "at": "2026-12-27T13:01:24.681Z"}], "children": []}, {"id": "root/plain.3", "agent": "plain", "skill": "work", "state": "closed", "budget": {"maxTurns": 96}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "c between-tasks", "status": "done", "text": "did c between-tasks", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:24.753Z"}, {"name": "call", "at": "2026-12-27T13:01:24.816Z"}], "startedAt": "2026-12-27T13:01:24.714Z", "finishedAt": "2026-12-27T13:01:24.816Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:24.713Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:24.714Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:24.816Z"}, {"from": "idle", "to": "closed", "cause": "close", "at": "2026-12-27T13:01:24.816Z"}], "children": []}, {"id": "root/plain.4", "agent": "plain", "skill": "work", "state": "running", "budget": {"maxTurns": 95}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold between-tasks", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:24.929Z"}], "startedAt": "2026-12-27T13:01:24.816Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:24.816Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:24.816Z"}], "children": []}]}', 1798376484.1439722, 1798376484.2082691, NULL, 1798376484.1600668, NULL, 1, 0, false, '6639d278278a50a3d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d277953240a2d687017e57', '6639d277949230a1d687017e57', NULL, 0, false, 'work', 'scripted', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 20, 0, 0, '{"id": "root", "agent": "scripted", "skill": "work", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 20, "toolCalls": 4, "turns": 2}, "turns": [{"input": "note=a,note=b/note=c,note=hold,note=d between-tools", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 20, "steps": [{"name": "tools", "at": "2026-12-27T13:01:23.739Z"}, {"name": "model", "at": "2026-12-27T13:01:23.865Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:23.909Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:23.963Z"}, {"name": "model", "at": "2026-12-27T13:01:24.026Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:24.055Z"}], "startedAt": "2026-12-27T13:01:23.708Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:23.708Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:23.708Z"}], "children": []}', 1798376483.5418146, 1798376483.5909476, NULL, 1798376483.549434, NULL, 1, 0, false, '6639d277949230a1d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27f9d51f0b8d687017e57', '6639d27f9c9720b7d687017e57', NULL, 0, false, 'work', 'plain', 'work', 'route', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, NULL, 1798376491.964515, 1798376491.967807, NULL, 1798376491.964515, NULL, 1, 0, false, '6639d27f9c9720b7d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d279098e40a6d687017e57', '6639d279082240a5d687017e57', NULL, 0, false, 'work', 'scripted', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 20, 0, 0, '{"id": "root", "agent": "scripted", "skill": "work", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 20, "toolCalls": 4, "turns": 3}, "turns": [{"input": "note=a,plain=b,note=c,plain=hold,note=d,plain=e tools-and-tasks", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "tools", "at": "2026-12-27T13:01:25.402Z"}, {"name": "model", "at": "2026-12-27T13:01:25.610Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:25.677Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:25.903Z"}], "startedAt": "2026-12-27T13:01:25.322Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:25.322Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:25.322Z"}], "children": [{"id": "root/plain.1", "agent": "plain", "skill": "work", "state": "closed", "budget": {"maxTurns": 99}, "usage": {"totalTokens": 10, "toolCalls": 0, "turns": 1}, "turns": [{"input": "b tools-and-tasks", "status": "done", "text": "did b tools-and-tasks", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "quota", "at": "2026-12-27T13:01:25.708Z"}, {"name": "call", "at": "2026-12-27T13:01:25.758Z"}], "startedAt": "2026-12-27T13:01:25.678Z", "finishedAt": "2026-12-27T13:01:25.758Z"}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:25.677Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:25.678Z"}, {"from": "running", "to": "idle", "cause": "done", "at": "2026-12-27T13:01:25.758Z"}, {"from": "idle", "to": "closed", "cause": "close", "at": "2026-12-27T13:01:25.758Z"}], "children": []}, {"id": "root/plain.2", "agent": "plain", "skill": "work", "state": "running", "budget": {"maxTurns": 98}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 1}, "turns": [{"input": "hold tools-and-tasks", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "quota", "at": "2026-12-27T13:01:25.950Z"}], "startedAt": "2026-12-27T13:01:25.904Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:25.903Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:25.904Z"}], "children": []}]}', 1798376485.0669982, 1798376485.1524405, NULL, 1798376485.09657, NULL, 1, 0, false, '6639d279082240a5d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27a3bae40a8d687017e57', '6639d27a3a8890a7d687017e57', NULL, 0, false, 'work', 'scripted', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 10, 2, 1, '{"id": "root", "agent": "scripted", "skill": "work", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 10, "toolCalls": 2, "turns": 1}, "turns": [{"input": "note=a,erase=hold approved-tool-cut", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "tools", "at": "2026-12-27T13:01:26.557Z"}, {"name": "model", "at": "2026-12-27T13:01:26.631Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:26.932Z"}, {"name": "person:tool", "at": "2026-12-27T13:01:27.884Z"}], "startedAt": "2026-12-27T13:01:26.425Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:26.425Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:26.425Z"}, {"from": "running", "to": "suspended", "cause": "tool", "at": "2026-12-27T13:01:26.932Z"}, {"from": "suspended", "to": "running", "cause": "answer", "at": "2026-12-27T13:01:27.884Z"}], "children": []}', 1798376486.3208857, 1798376486.425893, NULL, 1798376487.746445, NULL, 3, 0, false, '6639d27a3a8890a7d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27cfad4a0b4d687017e57', '6639d27cf9b890b3d687017e57', NULL, 0, false, 'work', 'sleeper', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "sleeper", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "7200 longest-sleep", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:29.628Z"}], "startedAt": "2026-12-27T13:01:29.563Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:29.563Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:29.563Z"}], "children": []}', 1798376489.2009864, 1798376489.2933397, NULL, 1798376489.2213867, NULL, 1, 0, false, '6639d27cf9b890b3d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27bdb4490add687017e57', '6639d27bdad410acd687017e57', NULL, 0, false, 'deploy', 'scripted', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 10, 0, 1, '{"id": "root", "agent": "scripted", "skill": "deploy", "state": "running", "budget": {"maxTurns": 100, "maxDepth": 8}, "usage": {"totalTokens": 10, "toolCalls": 2, "turns": 1}, "turns": [{"input": "note=a,note=hold tool-cut-destructive", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 10, "steps": [{"name": "person:skill", "at": "2026-12-27T13:01:28.634Z"}, {"name": "tools", "at": "2026-12-27T13:01:28.665Z"}, {"name": "model", "at": "2026-12-27T13:01:28.718Z"}, {"name": "tool:note", "at": "2026-12-27T13:01:28.831Z"}], "startedAt": "2026-12-27T13:01:28.595Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:28.595Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:28.595Z"}, {"from": "running", "to": "suspended", "cause": "skill", "at": "2026-12-27T13:01:28.596Z"}, {"from": "suspended", "to": "running", "cause": "answer", "at": "2026-12-27T13:01:28.634Z"}], "children": []}', 1798376488.0231261, 1798376488.0613556, NULL, 1798376488.4517663, NULL, 3, 0, false, '6639d27bdad410acd687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27d6e4d50b6d687017e57', '6639d27d6dd860b5d687017e57', NULL, 0, false, 'work', 'sleeper', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "sleeper", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "55 short-sleep", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:29.983Z"}], "startedAt": "2026-12-27T13:01:29.894Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:29.894Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:29.894Z"}], "children": []}', 1798376489.6739535, 1798376489.7133915, NULL, 1798376489.680108, NULL, 1, 0, false, '6639d27d6dd860b5d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d27cbc65b0b2d687017e57', '6639d27cbba850b1d687017e57', NULL, 0, false, 'work', 'sleeper', NULL, 'direct', NULL, false, 'running', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "sleeper", "skill": "work", "state": "running", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "3600 long-sleep", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:29.158Z"}], "startedAt": "2026-12-27T13:01:29.094Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:29.094Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:29.094Z"}], "children": []}', 1798376488.945261, 1798376489.0124834, NULL, 1798376488.956601, NULL, 1, 0, false, '6639d27cbba850b1d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d2863491a001edb43d6ba9', '6639d28633542000edb43d6ba9', NULL, 0, false, 'work', 'plain', NULL, 'direct', NULL, false, 'queued', NULL, '', '', NULL, 0, 0, 0, 0, NULL, 1798376498.8746705, NULL, NULL, NULL, NULL, 0, 0, false, '6639d28633542000edb43d6ba9');
INSERT INTO public.routesapp_execution VALUES ('6639d271c34c6075d687017e57', '6639d271c2df7074d687017e57', NULL, 0, false, 'work', 'asker', NULL, 'direct', NULL, false, 'queued', NULL, '', '', NULL, 1, 0, 0, 0, '{"id": "root", "agent": "asker", "skill": "work", "state": "suspended", "budget": {"maxTurns": 1000, "maxDepth": 16}, "usage": {"totalTokens": 0, "toolCalls": 0, "turns": 0}, "turns": [{"input": "say answered", "status": null, "text": "", "verdict": null, "limit": null, "totalTokens": 0, "steps": [{"name": "step:before", "at": "2026-12-27T13:01:17.569Z"}], "startedAt": "2026-12-27T13:01:17.548Z", "finishedAt": null}], "transitions": [{"from": null, "to": "idle", "cause": "spawn", "at": "2026-12-27T13:01:17.548Z"}, {"from": "idle", "to": "running", "cause": "wake", "at": "2026-12-27T13:01:17.548Z"}, {"from": "running", "to": "suspended", "cause": "ask", "at": "2026-12-27T13:01:17.569Z"}], "children": []}', 1798376477.4391856, 1798376477.470811, NULL, 1798376502.104005, NULL, 2, 0, true, '6639d271c2df7074d687017e57');
INSERT INTO public.routesapp_execution VALUES ('6639d28c1820d00026efba786e', '6639d2335ab3b00ed687017e57', NULL, 0, false, 'work', 'asker', NULL, 'retry', '6639d2335d0ba00fd687017e57', false, 'queued', NULL, '', '', NULL, 0, 0, 0, 0, NULL, 1798376505.0496366, NULL, NULL, NULL, NULL, 0, 0, false, '6639d2335ab3b00ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (1, 'profile:asker', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_journalentry VALUES (2, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_journalentry VALUES (3, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_journalentry VALUES (4, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_journalentry VALUES (5, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376411.3710544, 0.04347820100019817, 1]', '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_journalentry VALUES (6, 'root#1:act#2', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_journalentry VALUES (7, 'root#1:person:ask#1:asked', '["4c8e3217ced79888d5d6", "note", "", 0.0, 0.0, 0]', '6639d2329863200ad687017e57');
INSERT INTO public.routesapp_journalentry VALUES (8, 'profile:asker', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (9, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (10, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (11, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (12, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376412.2913692, 0.03181907299995146, 1]', '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (13, 'root#1:act#2', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (14, 'root#1:person:ask#1:asked', '["4c8e3217ced79888d5d6", "note", "", 0.0, 0.0, 0]', '6639d2335d0ba00fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (15, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d23476a7c015d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (16, 'root#1:call#1', '[{"text": "{\"pending\":{\"prompt\":\"Which one?\"}}", "pending": "Which one?"}, "effect", "917ab81775b2be32241b", 1798376413.6230123, 0.04798916499998995, 0]', '6639d23476a7c015d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (17, 'root#1:person:question#1:asked', '["be9d053b15879988d56d", "note", "", 0.0, 0.0, 0]', '6639d23476a7c015d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (18, 'root#1:guards', '[[false, true], "note", "", 0.0, 0.0, 0]', '6639d23639bf4019d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (19, 'root#1:person:skill#1:asked', '["a44613f01c5af6d33111", "note", "", 0.0, 0.0, 0]', '6639d23639bf4019d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (20, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d238ca45701dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (21, 'root#1:call#1', '[{"text": "judged", "verdict": "close"}, "success", "8adeb08ac233ed40ed2a", 1798376418.1616879, 0.025526310000032026, 0]', '6639d238ca45701dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (22, 'root#1:verdict', '[[true], "note", "", 0.0, 0.0, 0]', '6639d238ca45701dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (23, 'root#1:person:verdict#1:asked', '["9bd92a2d4532926b90b3", "note", "", 0.0, 0.0, 0]', '6639d238ca45701dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (24, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d23a65d22021d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (25, 'root#1:call#1', '[{"context": "2b7c5085-25a0-4608-817e-c019ab3ec988", "tokens": 4, "text": "", "pending": "Which one?", "task": "fc91f671-1cda-42b0-b20d-165b14cb5c46", "asking": ["2026-12-27T13:00:19.636415Z", "4368e58c-c07c-413a-b4e8-8f42bb7c234c"], "total": 4}, "effect", "7233d40c976cb3d8985f", 1798376420.1336687, 0.6335099760001413, 0]', '6639d23a65d22021d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (26, 'root#1:person:question#1:asked', '["d7ebb5e413b182b6e847", "note", "", 0.0, 0.0, 0]', '6639d23a65d22021d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (27, 'root#1:guards', '[[false, true], "note", "", 0.0, 0.0, 0]', '6639d23c39ddb025d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (28, 'root#1:person:skill#1:asked', '["91a81731b32bdc830c41", "note", "", 0.0, 0.0, 0]', '6639d23c39ddb025d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (29, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d23e682ec029d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (30, 'root#1:call#1', '[{"context": "40457d2e-9758-4f53-ab16-f671a374ba8e", "tokens": 0, "text": "{\"verdict\": \"close\"}", "verdict": "close"}, "success", "6a0349c5a8e985568d2e", 1798376424.6792755, 0.5687909430000673, 0]', '6639d23e682ec029d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (31, 'root#1:verdict', '[[true], "note", "", 0.0, 0.0, 0]', '6639d23e682ec029d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (32, 'root#1:person:verdict#1:asked', '["7d9e28c35d95e3caacae", "note", "", 0.0, 0.0, 0]', '6639d23e682ec029d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (33, 'profile:verbs', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (34, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (35, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (36, 'root#1:act#1', '["emit work.noted", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (37, 'root#1:emit:work.noted#1', '["6639d2413440502ed687017e57", "success", "74234e98afe7498fb5dae4b543d4c819a8e91a2c", 1798376426.5900013, 0.1047445130000142, 1]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (38, 'root#1:act#2', '["send through slack", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (39, 'root#1:send#1', '[null, "success", "e538194ab17f273344a706c3767c4ff0cdf36b1f", 1798376427.1763062, 0.45390971000006175, 2]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (40, 'root#1:act#3', '["spawn paused", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (41, 'profile:paused', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (42, 'root#1:spawn:paused#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (43, 'root#1:act#4', '["spawn remote", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (44, 'profile:remote', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (45, 'root#1:spawn:remote#1:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (46, 'root#1:act#5', '["wake root/paused.1", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (47, 'root#1:spawn:paused#1#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (48, 'root#1:timeout#1', '[null, "effect", "74234e98afe7498fb5da", 1798376427.4806776, 0.5863045680000596, 5]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (49, 'root#1:act#6', '["interrupt root/paused.1", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (50, 'root#1:act#7', '["wake root/remote.2", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (51, 'root#1:spawn:remote#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (52, 'root#1:spawn:remote#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376427.8637297, 0.8247367680000934, 7]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (53, 'root#1:spawn:remote#1#1:call#1', '[{"context": "6be49f11-7976-4ac1-ba57-554c25bbf8b8", "tokens": 4, "text": "", "pending": "Which one?", "task": "4c8bef7f-50c1-48f8-8f68-2fd80f3c009f", "asking": ["2026-12-27T13:00:28.284597Z", "f94f54bf-2241-4ba3-af7b-b41e395abba4"], "total": 4}, "effect", "a5124db477078421026a", 1798376428.5463462, 1.2206692750000911, 7]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (54, 'root#1:act#8', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (55, 'root#1:person:ask#1:asked', '["42671b4265f7dc9d64ea", "note", "", 0.0, 0.0, 0]', '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (56, 'profile:ava', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d2443adda033d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (57, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2443adda033d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (58, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "ask_human", "args": "{\"question\": \"Which one?\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "unscripted", "model_id": null, "timestamp": "2026-12-27T13:00:58.811956Z", "request_timestamp": "2026-12-27T13:00:58.650279Z", "duration": "PT0.259711S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": [], "keep": true}, "success", "32a78fc13a4e4d678306", 1798376458.9118803, 29.007459483000048, 0]', '6639d2443adda033d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (59, 'root#1:person:question#1:asked', '["13a276bd83abda0f06d1", "note", "", 0.0, 0.0, 0]', '6639d2443adda033d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (60, 'profile:ava', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26082042037d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (61, 'root#1:guards', '[[false, true], "note", "", 0.0, 0.0, 0]', '6639d26082042037d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (62, 'root#1:person:skill#1:asked', '["09673f5034dacebd074b", "note", "", 0.0, 0.0, 0]', '6639d26082042037d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (63, 'profile:ava', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d260fb73f03bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (64, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d260fb73f03bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (65, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "give_verdict", "args": "{\"text\": \"judged\", \"verdict\": \"close\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "unscripted", "model_id": null, "timestamp": "2026-12-27T13:01:00.083109Z", "request_timestamp": "2026-12-27T13:01:00.043387Z", "duration": "PT0.040741S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": [], "keep": true}, "success", "b7949b2d6174066c0009", 1798376460.084477, 0.06390585400004056, 0]', '6639d260fb73f03bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (66, 'root#1:verdict', '[[true], "note", "", 0.0, 0.0, 0]', '6639d260fb73f03bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (67, 'root#1:person:verdict#1:asked', '["cf4ecebb58436912bf6d", "note", "", 0.0, 0.0, 0]', '6639d260fb73f03bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (68, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d2619c83a03fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (69, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2619c83a03fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (70, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376468.9581113, 8.301453504000165, 0]', '6639d2619c83a03fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (97, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (98, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (99, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376470.6544862, 0.04061929100021189, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (140, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first recipe-question", "tokens": 10}, "success", "90d016aafc229f06babc", 1798376472.9330149, 0.09742806200029008, 2]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (141, 'root#1:act#3', '["spawn remote", "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (142, 'profile:remote', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (71, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "note", "args": "{\"text\": \"a llm-tool\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "erase", "args": "{\"text\": \"b llm-tool\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "note", "args": "{\"text\": \"c llm-tool\"}", "tool_call_id": "call_0_2", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:09.033347Z", "request_timestamp": "2026-12-27T13:01:08.989817Z", "duration": "PT0.045315S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "1ba004a1a60df9c6c8fc", 1798376469.037795, 8.351516470000206, 0]', '6639d2619c83a03fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (72, 'root#1:tool:note#1', '[{"text": "a llm-tool"}, "success", "f21f7e37947faa4dd666", 1798376469.186507, 8.449790956000015, 0]', '6639d2619c83a03fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (73, 'root#1:person:tool#1:asked', '["4b073e13f50b99d83941", "note", "", 0.0, 0.0, 0]', '6639d2619c83a03fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (74, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (75, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (76, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376469.665889, 0.05405440900017311, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (77, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"a llm-ask\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"asker\", \"prompt\": \"b llm-ask\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"c llm-ask\"}", "tool_call_id": "call_0_2", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:09.677255Z", "request_timestamp": "2026-12-27T13:01:09.671563Z", "duration": "PT0.006458S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "5362ae53896ea9f2c9a0", 1798376469.683554, 0.06678749500019876, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (78, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (79, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (80, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (81, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (82, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (83, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (84, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376469.7377884, 0.10306922000017948, 2]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (85, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did a llm-ask", "tokens": 10}, "success", "f42b218ac7428fdfe70a", 1798376469.7572386, 0.10711413800027003, 2]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (86, 'root#1:act#3', '["close root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (87, 'root#1:act#4', '["spawn asker", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (88, 'profile:asker', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (89, 'root#1:spawn:asker#1:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (90, 'root#1:act#5', '["wake root/asker.2", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (91, 'root#1:spawn:asker#1#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (92, 'root#1:spawn:asker#1#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (93, 'root#1:spawn:asker#1#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (94, 'root#1:spawn:asker#1#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376469.7907164, 0.11981920100015486, 6]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (95, 'root#1:spawn:asker#1#1:act#2', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (96, 'root#1:spawn:asker#1#1:person:ask#1:asked', '["4c8e3217ced79888d5d6", "note", "", 0.0, 0.0, 0]', '6639d26a2d74a043d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (139, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376472.8832648, 0.07762116800017793, 2]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (100, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"a llm-member-question\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"ask llm-member-question\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"c llm-member-question\"}", "tool_call_id": "call_0_2", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:10.710643Z", "request_timestamp": "2026-12-27T13:01:10.685967Z", "duration": "PT0.026074S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "b44253b6852cadf10f07", 1798376470.71314, 0.07030889500015292, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (101, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (102, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (103, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (104, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (105, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (106, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (107, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376470.874983, 0.1492941790002078, 2]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (108, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did a llm-member-question", "tokens": 10}, "success", "edefb4a9ae2b2488090c", 1798376470.9536119, 0.16137344400021902, 2]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (109, 'root#1:act#3', '["close root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (110, 'root#1:act#4', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (111, 'root#1:spawn:plain#2:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (112, 'root#1:act#5', '["wake root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (113, 'root#1:spawn:plain#2#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (114, 'root#1:spawn:plain#2#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376471.0285394, 0.1722266900003433, 5]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (115, 'root#1:spawn:plain#2#1:call#1', '[{"text": "{\"pending\":{\"prompt\":\"Which one?\"}}", "pending": "Which one?"}, "effect", "85211b9efc47a8268804", 1798376471.0398343, 0.1746507210002619, 5]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (116, 'root#1:person:question#1:asked', '["494fb0ef3523088e6b65", "note", "", 0.0, 0.0, 0]', '6639d26af2b3f047d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (117, 'profile:asker', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (118, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (119, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (120, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (121, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376471.7484932, 0.014711723000118582, 1]', '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (122, 'root#1:act#2', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (123, 'root#1:person:ask#1:asked', '["4c8e3217ced79888d5d6", "note", "", 0.0, 0.0, 0]', '6639d26c1a0fa04bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (124, 'profile:asker', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (125, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (126, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (127, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (128, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376472.3880906, 0.00996244599991769, 1]', '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (129, 'root#1:act#2', '["suspend", "note", "", 0.0, 0.0, 0]', '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (130, 'root#1:person:question#1:asked', '["0075beebea5db6dace88", "note", "", 0.0, 0.0, 0]', '6639d26cc8f5704fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (131, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (132, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (133, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (134, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (135, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (136, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (137, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (138, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (143, 'root#1:spawn:remote#1:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (144, 'root#1:act#4', '["wake root/remote.2", "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (145, 'root#1:spawn:remote#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (146, 'root#1:spawn:remote#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376473.005244, 0.11843486900033895, 4]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (147, 'root#1:spawn:remote#1#1:call#1', '[{"context": "32464e82-3d5b-449e-b6da-8a5a2abe0d1e", "tokens": 4, "text": "", "pending": "Which one?", "task": "694af141-da56-4b16-aa70-ff628a32b9e9", "asking": ["2026-12-27T13:01:13.103209Z", "e4c041e4-cccc-4f20-a199-f7735c3a2d72"], "total": 4}, "effect", "ce616d16fbbb8aa9e7dd", 1798376473.1714818, 0.21652426600030594, 4]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (148, 'root#1:act#5', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (149, 'root#1:person:question#1:asked', '["d7ebb5e413b182b6e847", "note", "", 0.0, 0.0, 0]', '6639d26d303b0053d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (150, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (151, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (152, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (153, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (154, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (155, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (156, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (157, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (158, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376473.592809, 0.030433911999807606, 2]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (159, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first recipe-skill", "tokens": 10}, "success", "fae56b9228b9e45862c1", 1798376473.666131, 0.0815476119998948, 2]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (160, 'root#1:act#3', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (161, 'root#1:spawn:plain#2:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (162, 'root#1:act#4', '["wake root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (163, 'root#1:spawn:plain#2#1:guards', '[[true, true], "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (164, 'root#1:spawn:plain#2#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376473.789751, 0.13353707700002815, 4]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (165, 'root#1:spawn:plain#2#1:person:skill#1:asked', '["f7bc495ac44a0705798c", "note", "", 0.0, 0.0, 0]', '6639d26df04ac057d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (166, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (167, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (168, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (169, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (170, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (171, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (172, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (173, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (174, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376474.2746856, 0.021466421000013725, 2]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (175, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first recipe-verdict", "tokens": 10}, "success", "32358981f023036e9d13", 1798376474.2957041, 0.027637177999849882, 2]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (176, 'root#1:act#3', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (177, 'root#1:spawn:plain#2:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (178, 'root#1:act#4', '["wake root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (179, 'root#1:spawn:plain#2#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (180, 'root#1:spawn:plain#2#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376474.332969, 0.0502753319999556, 4]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (181, 'root#1:spawn:plain#2#1:call#1', '[{"text": "judged", "verdict": "close"}, "success", "4fb0e84aeea3b4c88a31", 1798376474.3485043, 0.05778038900007232, 4]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (182, 'root#1:spawn:plain#2#1:verdict', '[[true], "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (183, 'root#1:spawn:plain#2#1:person:verdict#1:asked', '["9bd92a2d4532926b90b3", "note", "", 0.0, 0.0, 0]', '6639d26ea6b9205bd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (184, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (185, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (186, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (187, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (188, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (189, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (190, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (191, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (271, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (192, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376474.7551398, 0.025403633999985686, 2]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (193, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first recipe-tool", "tokens": 10}, "success", "c1f60afbeb9adce52d10", 1798376474.7892444, 0.043905360000053406, 2]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (194, 'root#1:act#3', '["spawn scripted", "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (195, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (196, 'root#1:spawn:scripted#1:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (197, 'root#1:act#4', '["wake root/scripted.2", "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (198, 'root#1:spawn:scripted#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (199, 'root#1:spawn:scripted#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376474.8750763, 0.09596857800011094, 4]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (200, 'root#1:spawn:scripted#1#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376474.9392877, 0.13656454500005566, 4]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (201, 'root#1:spawn:scripted#1#1:model#1', '[{"messages": [{"parts": [{"tool_name": "note", "args": "{\"text\": \"a recipe-tool\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "erase", "args": "{\"text\": \"b recipe-tool\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:14.990443Z", "request_timestamp": "2026-12-27T13:01:14.972959Z", "duration": "PT0.018488S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "4426745ed9994b9eeca2", 1798376474.9928882, 0.1612158250002267, 4]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (202, 'root#1:spawn:scripted#1#1:tool:note#1', '[{"text": "a recipe-tool"}, "success", "26a313072aba2acc6548", 1798376475.0547466, 0.20391482900026858, 4]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (203, 'root#1:spawn:scripted#1#1:person:tool#1:asked', '["87f66d88db414af08a9a", "note", "", 0.0, 0.0, 0]', '6639d26f04db405fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (204, 'profile:tasks', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (205, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (206, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (207, 'root#1:step()#1:act#1', '["run the step ''a''", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (208, 'root#1:step()#1:step:a#1', '[{"value": "\"a\""}, "success", "ac8d8342bbb2362d13f0", 1798376475.6014662, 0.06444388600016282, 1]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (209, 'root#1:step()#2:act#1', '["run the step ''b''", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (210, 'root#1:step()#2:step:b#1', '[{"value": "\"b\""}, "success", "c100f95c1913f9c72fc1", 1798376475.6197975, 0.06909058900009768, 2]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (211, 'root#1:step()#3:act#1', '["run the step ''c''", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (212, 'root#1:step()#4:act#1', '["run the step ''e''", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (213, 'root#1:arm()#1:step()#1:act#1', '["run the step ''d''", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (214, 'root#1:wait_for()#1:arm()#1:step()#1:act#1', '["run the step ''f''", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (215, 'root#1:step()#4:step:e#1', '[{"value": "\"e\""}, "success", "8c8656c5d114d7f8b2a4", 1798376475.6617627, 0.09433257299997422, 6]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (216, 'root#1:step()#3:step:c#1', '[{"value": "\"c\""}, "success", "879923da020d1533f4d8", 1798376475.6708562, 0.10342541399995753, 6]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (217, 'root#1:arm()#1:step()#1:step:d#1', '[{"value": "\"d\""}, "success", "3fa5834dc920d385ca9b", 1798376475.6861382, 0.1187070500000118, 6]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (218, 'root#1:wait_for()#1:arm()#1:step()#1:step:f#1', '[{"value": "\"f\""}, "success", "30f8b180d63559f2512b", 1798376475.6922934, 0.12486278100004711, 6]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (219, 'root#1:ask()#1:act#1', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (220, 'root#1:ask()#1:person:ask#1:asked', '["edb6d37e4b6ce1076abb", "note", "", 0.0, 0.0, 0]', '6639d26fc6aff063d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (221, 'profile:helpdesk', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d2705f599067d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (222, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2705f599067d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (265, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376481.0291812, 0.04639728999995896, 1]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (266, 'root#1:act#2', '["run the step ''hold''", "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (267, 'root#1:step:hold#1:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (268, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (269, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (270, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (223, 'root#1:model#1', '[{"messages": [{"parts": [{"content": "did say chat", "id": null, "provider_name": null, "provider_details": null, "citations": null, "part_kind": "text"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "unscripted", "model_id": null, "timestamp": "2026-12-27T13:01:16.130445Z", "request_timestamp": "2026-12-27T13:01:16.076061Z", "duration": "PT0.055602S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "stop", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "stop", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": [], "keep": true}, "success", "bd8b2645137bdbde0383", 1798376476.1320543, 0.06545121600015591, 0]', '6639d2705f599067d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (224, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (225, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (226, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (227, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (228, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (229, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (230, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (231, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (232, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376477.3781006, 0.007117504999996527, 2]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (233, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first paused-child", "tokens": 10}, "success", "2d84759df8b21aa918f6", 1798376477.38974, 0.010542377000092529, 2]', '6639d271991b5073d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (234, 'profile:asker', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (235, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (236, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (237, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (238, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376477.5614915, 0.013475935000087702, 1]', '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (239, 'root#1:act#2', '["ask a person", "note", "", 0.0, 0.0, 0]', '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (240, 'root#1:person:ask#1:asked', '["4c8e3217ced79888d5d6", "note", "", 0.0, 0.0, 0]', '6639d271c34c6075d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (241, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d27214230079d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (242, 'retries', '[1, "note", "", 0.0, 0.0, 0]', '6639d27214230079d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (243, 'root#1:call#1:failures', '[1, "note", "", 0.0, 0.0, 0]', '6639d27214230079d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (244, 'root#1:guards', '[[false, true], "note", "", 0.0, 0.0, 0]', '6639d272c35ef081d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (245, 'root#1:person:skill#1:asked', '["0796f43330a93d2d1874", "note", "", 0.0, 0.0, 0]', '6639d272c35ef081d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (246, 'root#1:person:skill#1', '[{"id": "6639d272d5a9f082d687017e57", "approved": true, "text": "yes http-cut-destructive", "by": "key:PATCHBAY_API_KEY", "expired": false}, "effect", "0796f43330a93d2d1874", 1798376478.8737946, 0.016716672000029575, 0]', '6639d272c35ef081d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (247, 'root#1:call#1:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d272c35ef081d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (248, 'root#1:guards', '[[false, true], "note", "", 0.0, 0.0, 0]', '6639d2737532e088d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (249, 'root#1:person:skill#1:asked', '["4dd280392c473885c34c", "note", "", 0.0, 0.0, 0]', '6639d2737532e088d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (250, 'root#1:person:skill#1', '[{"id": "6639d27396521089d687017e57", "approved": true, "text": "yes a2a-cut-destructive", "by": "key:PATCHBAY_API_KEY", "expired": false}, "effect", "4dd280392c473885c34c", 1798376479.7878022, 0.02015895099998488, 0]', '6639d2737532e088d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (251, 'root#1:call#1:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d2737532e088d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (252, 'profile:steps', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d2745d06608fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (253, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d2745d06608fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (254, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d2745d06608fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (255, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d2745d06608fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (256, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376480.3634846, 0.019090059000063775, 1]', '6639d2745d06608fd687017e57');
INSERT INTO public.routesapp_journalentry VALUES (257, 'profile:steps', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (258, 'root#1:guards', '[[false, true], "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (259, 'root#1:person:skill#1:asked', '["b0549193c99d401aab84", "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (260, 'root#1:person:skill#1', '[{"id": "6639d274c82b1093d687017e57", "approved": true, "text": "yes step-cut-destructive", "by": "key:PATCHBAY_API_KEY", "expired": false}, "effect", "b0549193c99d401aab84", 1798376480.9769726, 0.014124460999937583, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (261, 'root#1:result:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (262, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (263, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (264, 'root#1:step:before#1:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d274a9f31092d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (272, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (273, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (274, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (275, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (276, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376481.3022861, 0.017026167000040004, 2]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (277, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first child-cut", "tokens": 10}, "success", "332b3f340efde3315af1", 1798376481.3283348, 0.03047906899996633, 2]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (278, 'root#1:act#3', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (279, 'root#1:spawn:plain#2:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (280, 'root#1:act#4', '["wake root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (281, 'root#1:spawn:plain#2#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (282, 'root#1:spawn:plain#2#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376481.414473, 0.0428421450001224, 4]', '6639d275538eb097d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (283, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (284, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (285, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (286, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (287, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (288, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (289, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (290, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (291, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376481.7071276, 0.01584663400012687, 2]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (292, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first child-cut-destructive", "tokens": 10}, "success", "0f08dbd4414ef87e63c2", 1798376481.7425528, 0.021376916000235724, 2]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (293, 'root#1:act#3', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (294, 'root#1:spawn:plain#2:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (295, 'root#1:act#4', '["wake root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (296, 'root#1:spawn:plain#2#1:guards', '[[true, true], "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (297, 'root#1:spawn:plain#2#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376481.765226, 0.03312711400030821, 4]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (298, 'root#1:spawn:plain#2#1:person:skill#1:asked', '["668d68d657993c69d6af", "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (299, 'root#1:spawn:plain#2#1:person:skill#1', '[{"id": "6639d275e9d1909ad687017e57", "approved": true, "text": "yes child-cut-destructive", "by": "key:PATCHBAY_API_KEY", "expired": false}, "effect", "668d68d657993c69d6af", 1798376482.2538834, 0.046350086000302326, 4]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (300, 'root#1:spawn:plain#2#1:call#1:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d275a9760099d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (301, 'profile:relay', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (302, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (303, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (304, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (305, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (306, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (307, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (308, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (309, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376482.6211605, 0.010196036000024833, 2]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (310, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did first a2a-child-cut", "tokens": 10}, "success", "cf085d030f3fe74813da", 1798376482.6566904, 0.03338535500006401, 2]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (311, 'root#1:act#3', '["spawn remote", "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (312, 'profile:remote', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (313, 'root#1:spawn:remote#1:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (314, 'root#1:act#4', '["wake root/remote.2", "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (315, 'root#1:spawn:remote#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (316, 'root#1:spawn:remote#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376482.8608437, 0.14481977200011897, 4]', '6639d27681d3409ed687017e57');
INSERT INTO public.routesapp_journalentry VALUES (317, 'profile:tasks', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (318, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (319, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (320, 'root#1:step()#1:act#1', '["run the step ''a''", "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (321, 'root#1:step()#1:step:a#1', '[{"value": "\"a\""}, "success", "ac8d8342bbb2362d13f0", 1798376483.2631922, 0.01798429199993734, 1]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (322, 'root#1:step()#2:act#1', '["run the step ''b''", "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (323, 'root#1:step()#2:step:b#1', '[{"value": "\"b\""}, "success", "c100f95c1913f9c72fc1", 1798376483.3366272, 0.026494503999856533, 2]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (324, 'root#1:step()#3:act#1', '["run the step ''c''", "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (325, 'root#1:step()#4:act#1', '["run the step ''e''", "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (326, 'root#1:arm()#1:step()#1:act#1', '["run the step ''d''", "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (327, 'root#1:wait_for()#1:arm()#1:step()#1:act#1', '["run the step ''f''", "note", "", 0.0, 0.0, 0]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (328, 'root#1:step()#4:step:e#1', '[{"value": "\"e\""}, "success", "8c8656c5d114d7f8b2a4", 1798376483.4216585, 0.042252420999830065, 6]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (329, 'root#1:step()#3:step:c#1', '[{"value": "\"c\""}, "success", "879923da020d1533f4d8", 1798376483.4216902, 0.042283064999764974, 6]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (330, 'root#1:arm()#1:step()#1:step:d#1', '[{"value": "\"d\""}, "success", "3fa5834dc920d385ca9b", 1798376483.4496236, 0.04978212699984397, 6]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (331, 'root#1:wait_for()#1:arm()#1:step()#1:step:f#1', '[{"value": "\"f\""}, "success", "30f8b180d63559f2512b", 1798376483.4529335, 0.05309212799988927, 6]', '6639d277214400a0d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (332, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (333, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (334, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376483.7294781, 0.021549939999886192, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (335, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "note", "args": "{\"text\": \"a between-tools\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "note", "args": "{\"text\": \"b between-tools\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:23.767930Z", "request_timestamp": "2026-12-27T13:01:23.742096Z", "duration": "PT0.02739S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "ddf4b9e83dbadf64ed9b", 1798376483.7830174, 0.0656068339999365, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (336, 'root#1:tool:note#1', '[{"text": "a between-tools"}, "success", "12299e3a1c612a2a707b", 1798376483.886486, 0.08703678499978196, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (337, 'root#1:tool:note#2', '[{"text": "b between-tools"}, "success", "ae53d7c1a3f8d5cc4dce", 1798376483.9383097, 0.11579538199976014, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (338, 'root#1:model#2', '[{"messages": [{"parts": [{"tool_name": "note", "args": "{\"text\": \"c between-tools\"}", "tool_call_id": "call_1_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "note", "args": "{\"text\": \"hold between-tools\"}", "tool_call_id": "call_1_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "note", "args": "{\"text\": \"d between-tools\"}", "tool_call_id": "call_1_2", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:23.994087Z", "request_timestamp": "2026-12-27T13:01:23.965613Z", "duration": "PT0.029356S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "46abb23e4aef6292dc52", 1798376483.995877, 0.14807063499983997, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (339, 'root#1:tool:note#3', '[{"text": "c between-tools"}, "success", "16ad6c144bea337cc14c", 1798376484.0395443, 0.16076101599992398, 0]', '6639d277953240a2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (340, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (341, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (342, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376484.3430688, 0.034154403000002276, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (343, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"a between-tasks\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"b between-tasks\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:24.389581Z", "request_timestamp": "2026-12-27T13:01:24.358423Z", "duration": "PT0.032062S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "4256ed2b87c89edd22f1", 1798376484.4013994, 0.07813089199999013, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (344, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (345, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (346, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (347, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (348, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (349, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (350, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376484.499712, 0.12878791200000705, 2]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (351, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did a between-tasks", "tokens": 10}, "success", "20f8078731e1e4e87bfb", 1798376484.5163171, 0.1350572999999713, 2]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (352, 'root#1:act#3', '["close root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (353, 'root#1:act#4', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (354, 'root#1:spawn:plain#2:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (355, 'root#1:act#5', '["wake root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (356, 'root#1:spawn:plain#2#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (357, 'root#1:spawn:plain#2#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376484.6060257, 0.1866866539999137, 5]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (358, 'root#1:spawn:plain#2#1:call#1', '[{"text": "did b between-tasks", "tokens": 10}, "success", "d804733d96079fe2c70e", 1798376484.6304097, 0.19637785399982022, 5]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (359, 'root#1:act#6', '["close root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (360, 'root#1:model#2', '[{"messages": [{"parts": [{"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"c between-tasks\"}", "tool_call_id": "call_1_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"hold between-tasks\"}", "tool_call_id": "call_1_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"d between-tasks\"}", "tool_call_id": "call_1_2", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:24.694866Z", "request_timestamp": "2026-12-27T13:01:24.682763Z", "duration": "PT0.013175S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "70dc25e5405f0c7fa244", 1798376484.6975615, 0.2128515089996199, 6]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (361, 'root#1:act#7', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (362, 'root#1:spawn:plain#3:number', '[3, "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (363, 'root#1:act#8', '["wake root/plain.3", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (364, 'root#1:spawn:plain#3#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (365, 'root#1:spawn:plain#3#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376484.7376466, 0.23702092499956962, 8]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (366, 'root#1:spawn:plain#3#1:call#1', '[{"text": "did c between-tasks", "tokens": 10}, "success", "dae0de2e72ba189f2b86", 1798376484.7669785, 0.2502544169997236, 8]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (367, 'root#1:act#9', '["close root/plain.3", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (368, 'root#1:act#10', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (369, 'root#1:spawn:plain#4:number', '[4, "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (370, 'root#1:act#11', '["wake root/plain.4", "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (371, 'root#1:spawn:plain#4#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (372, 'root#1:spawn:plain#4#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376484.8710961, 0.3053307259997382, 11]', '6639d278283510a4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (373, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (374, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (375, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376485.3559468, 0.033957542000052854, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (376, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "note", "args": "{\"text\": \"a tools-and-tasks\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"b tools-and-tasks\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "note", "args": "{\"text\": \"c tools-and-tasks\"}", "tool_call_id": "call_0_2", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"hold tools-and-tasks\"}", "tool_call_id": "call_0_3", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "note", "args": "{\"text\": \"d tools-and-tasks\"}", "tool_call_id": "call_0_4", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "task", "args": "{\"agent\": \"plain\", \"prompt\": \"e tools-and-tasks\"}", "tool_call_id": "call_0_5", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:25.497853Z", "request_timestamp": "2026-12-27T13:01:25.403284Z", "duration": "PT0.111241S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "67b476f79c265b79f42e", 1798376485.5493274, 0.18106313700013743, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (377, 'root#1:tool:note#1', '[{"text": "a tools-and-tasks"}, "success", "fa01a39c4ac167a88069", 1798376485.642176, 0.21280480500035992, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (378, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (379, 'root#1:act#1', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (380, 'profile:plain', '[{"budget": {"max_turns": null, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": null}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (381, 'root#1:spawn:plain#1:number', '[1, "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (382, 'root#1:act#2', '["wake root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (383, 'root#1:spawn:plain#1#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (384, 'root#1:spawn:plain#1#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376485.6952372, 0.23050074500019946, 2]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (385, 'root#1:spawn:plain#1#1:call#1', '[{"text": "did b tools-and-tasks", "tokens": 10}, "success", "75f18c4a0757850adb91", 1798376485.7208931, 0.24265564900019854, 2]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (386, 'root#1:act#3', '["close root/plain.1", "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (387, 'root#1:tool:note#2', '[{"text": "c tools-and-tasks"}, "success", "60a729328d14ece833d7", 1798376485.8138254, 0.2978329830002622, 3]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (388, 'root#1:act#4', '["spawn plain", "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (389, 'root#1:spawn:plain#2:number', '[2, "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (390, 'root#1:act#5', '["wake root/plain.2", "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (391, 'root#1:spawn:plain#2#1:guards', '[[true, false], "note", "", 0.0, 0.0, 0]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (392, 'root#1:spawn:plain#2#1:quota#1', '[null, "effect", "74234e98afe7498fb5da", 1798376485.9309475, 0.3253316430002542, 5]', '6639d279098e40a6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (393, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (394, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (395, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376486.5572026, 0.012270922999960021, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (396, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "note", "args": "{\"text\": \"a approved-tool-cut\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "erase", "args": "{\"text\": \"hold approved-tool-cut\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:26.612729Z", "request_timestamp": "2026-12-27T13:01:26.577758Z", "duration": "PT0.052041S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "e980389c7cc80e5db5aa", 1798376486.6311374, 0.06714558899989242, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (397, 'root#1:tool:note#1', '[{"text": "a approved-tool-cut"}, "success", "6f914b27510865296e41", 1798376486.9327989, 0.14079939299995203, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (398, 'root#1:person:tool#1:asked', '["a5d5ad988dc9bf270bf0", "note", "", 0.0, 0.0, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (399, 'root#1:person:tool#1', '[{"id": "6639d27b1acfc0a9d687017e57", "approved": true, "text": "yes approved-tool-cut", "by": "key:PATCHBAY_API_KEY", "expired": false}, "effect", "a5d5ad988dc9bf270bf0", 1798376487.854112, 0.16147324400003527, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (400, 'root#1:tool:erase#1:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d27a3bae40a8d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (401, 'profile:scripted', '[{"budget": {"max_turns": 100, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 8}, "leads": false}, "note", "", 0.0, 0.0, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (402, 'root#1:guards', '[[false, true], "note", "", 0.0, 0.0, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (403, 'root#1:person:skill#1:asked', '["0ce311aeb36d1f38fada", "note", "", 0.0, 0.0, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (404, 'root#1:person:skill#1', '[{"id": "6639d27c064d90aed687017e57", "approved": true, "text": "yes tool-cut-destructive", "by": "key:PATCHBAY_API_KEY", "expired": false}, "effect", "0ce311aeb36d1f38fada", 1798376488.6142905, 0.018520135000017035, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (405, 'root#1:tools#1', '[{"tools": [["note", {"name": "note", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}], ["erase", {"name": "erase", "about": "", "schema": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}, "server": "784ebbb7517a"}]]}, "success", "74234e98afe7498fb5da", 1798376488.6489766, 0.0327844250000453, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (406, 'root#1:model#1', '[{"messages": [{"parts": [{"tool_name": "note", "args": "{\"text\": \"a tool-cut-destructive\"}", "tool_call_id": "call_0_0", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}, {"tool_name": "note", "args": "{\"text\": \"hold tool-cut-destructive\"}", "tool_call_id": "call_0_1", "tool_kind": null, "ui_visibility": null, "id": null, "provider_name": null, "provider_details": null, "part_kind": "tool-call"}], "usage": {"input_tokens": 7, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 3, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "scripted", "model_id": null, "timestamp": "2026-12-27T13:01:28.681308Z", "request_timestamp": "2026-12-27T13:01:28.666626Z", "duration": "PT0.015695S", "kind": "response", "provider_name": "openai", "provider_url": "http://model.invalid/v1/", "pricing_provider": null, "canonical_system": "openai", "provider_details": {"finish_reason": "tool_calls", "timestamp": "1970-01-01T00:00:01Z"}, "provider_response_id": "chat", "finish_reason": "tool_call", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}], "tokens": 10, "guarded": ["erase"], "keep": true}, "success", "3e7aee1ae029b9660a30", 1798376488.6841342, 0.05129221000015605, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (407, 'root#1:tool:note#1:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (408, 'root#1:tool:note#1', '[{"text": "a tool-cut-destructive"}, "success", "201de59a17cde27ec518", 1798376488.7828372, 0.11572042200009491, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (409, 'root#1:tool:note#2:sent', '[true, "note", "", 0.0, 0.0, 0]', '6639d27bdb4490add687017e57');
INSERT INTO public.routesapp_journalentry VALUES (410, 'profile:sleeper', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d27cbc65b0b2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (411, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d27cbc65b0b2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (412, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d27cbc65b0b2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (413, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d27cbc65b0b2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (414, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376489.130796, 0.03673204300002908, 1]', '6639d27cbc65b0b2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (415, 'root#1:act#2', '["sleep", "note", "", 0.0, 0.0, 0]', '6639d27cbc65b0b2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (416, 'root#1:sleep#1:deadline', '[1798380089.1603665, "note", "", 0.0, 0.0, 0]', '6639d27cbc65b0b2d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (417, 'profile:sleeper', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d27cfad4a0b4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (418, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d27cfad4a0b4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (419, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d27cfad4a0b4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (420, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d27cfad4a0b4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (421, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376489.5853865, 0.022362841999893135, 1]', '6639d27cfad4a0b4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (422, 'root#1:act#2', '["sleep", "note", "", 0.0, 0.0, 0]', '6639d27cfad4a0b4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (423, 'root#1:sleep#1:deadline', '[1798383689.6291482, "note", "", 0.0, 0.0, 0]', '6639d27cfad4a0b4d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (424, 'profile:sleeper', '[{"budget": {"max_turns": 1000, "max_tokens": null, "max_tool_calls": null, "max_wall_ms": null, "max_children": null, "max_concurrent": null, "max_depth": 16}, "leads": true}, "note", "", 0.0, 0.0, 0]', '6639d27d6e4d50b6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (425, 'root#1:guards', '[[false, false], "note", "", 0.0, 0.0, 0]', '6639d27d6e4d50b6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (426, 'root#1:acted', '[true, "note", "", 0.0, 0.0, 0]', '6639d27d6e4d50b6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (427, 'root#1:act#1', '["run the step ''before''", "note", "", 0.0, 0.0, 0]', '6639d27d6e4d50b6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (428, 'root#1:step:before#1', '[{"value": "\"before\""}, "success", "26c4f38e162a98454d54", 1798376489.9002655, 0.005439058999854751, 1]', '6639d27d6e4d50b6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (429, 'root#1:act#2', '["sleep", "note", "", 0.0, 0.0, 0]', '6639d27d6e4d50b6d687017e57');
INSERT INTO public.routesapp_journalentry VALUES (430, 'root#1:sleep#1:deadline', '[1798376544.984078, "note", "", 0.0, 0.0, 0]', '6639d27d6e4d50b6d687017e57');
INSERT INTO public.routesapp_lastgood VALUES ('channels', 'channels:
  - {platform: slack, channelId: C1, agent: helpdesk}
');
INSERT INTO public.routesapp_lastgood VALUES ('policy', 'debounce: {review: 600}
destructiveVerdicts: [close]
');
INSERT INTO public.routesapp_mark VALUES ('subject C1/100.1', '6639d2705e904066d687017e57', 1798376475.977984);
INSERT INTO public.routesapp_mark VALUES ('subject pull-7', '6639d272489ba07ad687017e57', 1798376477.985207);
INSERT INTO public.routesapp_member VALUES ('node:30889', 'http://127.0.0.1:37463', true, 'b9835a58fb56572d', 1798376410.2420657, 1798376342.700099, 1798376495.574538);
INSERT INTO public.routesapp_reply VALUES ('6639d241afd1702fd687017e57', 'root#1:send#1', 'message', 'slack', 'C2', 'sent a2a-ask', 1798376427.0277305, 'sent', 1798376437.6147635, 1, '', 'https://slack.com/app_redirect?channel=C2', 1798376427.883087, '6639d2409dd7802dd687017e57');
INSERT INTO public.routesapp_reply VALUES ('6639d270907c3068d687017e57', 'answer', 'answer', 'slack', 'C1/100.1', 'did say chat', 1798376476.1824634, 'queued', 1798376513.7137775, 5, 'Attempt 5 failed, and the next is in 20 s: cannot connect to slack.invalid: Connection refused', '', NULL, '6639d2705f599067d687017e57');
INSERT INTO public.routesapp_route VALUES (2, 'review', '{"name": "review", "then": {"agent": "plain", "skill": "review"}, "when": {"topic": "review.asked"}}', '', 'routes.d/review.yaml', '705ae528c87011c567d3f1cc6242904c', 'when: {topic: review.asked}
then: {skill: review, agent: plain}
', '', false, 'review.asked', 'review', 'plain', true);
INSERT INTO public.routesapp_route VALUES (3, 'work', '{"name": "work", "then": {"agent": "plain", "skill": "work"}, "when": {"topic": "work.asked"}}', '', 'routes.d/work.yaml', 'd7bb94adc2824e8f31fde79811568408', 'when: {topic: work.asked}
then: {skill: work, agent: plain}
', '', false, 'work.asked', 'work', 'plain', true);
INSERT INTO public.routesapp_route VALUES (1, 'broken', '{"name": "broken", "then": {"agent": "plain", "skill": "work"}, "when": {"topic": "mended.asked"}}', '', 'routes.d/broken.yaml', 'f53defad640a11af84af70c830fbf56f', 'then:
  agent: plain
  skill: work
when:
  topic: mended.asked
', 'routes.d/broken.yaml:1: then: is required
routes.d/broken.yaml:2: unknown key "topics"; did you mean "topic"?', true, 'mended.asked', 'work', 'plain', true);
INSERT INTO public.routesapp_source VALUES (1, 'slack', '{"kind": "slack", "name": "slack", "reply": true, "apiUrl": "http://slack.invalid", "tokenEnv": "SLACK_TOKEN", "secretEnv": "SLACK_SECRET"}', '', 'sources.d/slack.yaml', '646425a2d8f7205fa6c929b9c67a269d', 'kind: slack
secretEnv: SLACK_SECRET
reply: true
tokenEnv: SLACK_TOKEN
apiUrl: http://slack.invalid
', '', false, 'slack', true);
INSERT INTO public.routesapp_source VALUES (2, 'yearly', '{"kind": "cron", "name": "yearly", "schedule": "0 0 1 7 *"}', '', 'sources.d/yearly.yaml', '3d43b8df0e79f485db64c6cf65a81c1f', 'kind: cron
schedule: "0 0 1 7 *"
', '', false, 'cron', true);
INSERT INTO public.routesapp_spend VALUES (20814, 'work', 10);
INSERT INTO public.routesapp_spend VALUES (20814, '', 292);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376410, 2, 10);
INSERT INTO public.routesapp_usage VALUES ('asker', 1798376411, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('asker', 1798376412, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376413, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376415, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376417, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376419, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376420, 0, 4);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376421, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376423, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('verbs', 1798376425, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376427, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376428, 0, 4);
INSERT INTO public.routesapp_usage VALUES ('ava', 1798376429, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('ava', 1798376458, 0, 10);
INSERT INTO public.routesapp_usage VALUES ('ava', 1798376459, 2, 0);
INSERT INTO public.routesapp_usage VALUES ('ava', 1798376460, 0, 10);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376460, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376469, 1, 20);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376469, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376470, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376470, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376471, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('asker', 1798376471, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('asker', 1798376472, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('relay', 1798376472, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376472, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376472, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376473, 0, 4);
INSERT INTO public.routesapp_usage VALUES ('relay', 1798376473, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376473, 2, 10);
INSERT INTO public.routesapp_usage VALUES ('relay', 1798376474, 2, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376474, 3, 20);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376474, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('tasks', 1798376475, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('helpdesk', 1798376475, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('helpdesk', 1798376476, 0, 10);
INSERT INTO public.routesapp_usage VALUES ('single', 1798376476, 2, 0);
INSERT INTO public.routesapp_usage VALUES ('paused', 1798376476, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('down', 1798376477, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('relay', 1798376477, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('asker', 1798376477, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376477, 3, 10);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376478, 2, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376478, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376479, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('ava', 1798376479, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('steps', 1798376480, 2, 0);
INSERT INTO public.routesapp_usage VALUES ('relay', 1798376481, 2, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376481, 4, 20);
INSERT INTO public.routesapp_usage VALUES ('relay', 1798376482, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376482, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('remote', 1798376482, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('tasks', 1798376483, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376483, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376484, 1, 30);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376484, 4, 30);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376485, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376485, 2, 10);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376486, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('scripted', 1798376488, 1, 10);
INSERT INTO public.routesapp_usage VALUES ('sleeper', 1798376488, 1, 0);
INSERT INTO public.routesapp_usage VALUES ('sleeper', 1798376489, 2, 0);
INSERT INTO public.routesapp_usage VALUES ('plain', 1798376491, 1, 0);
SELECT pg_catalog.setval('public.auth_group_id_seq', 4, true);
SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 173, true);
SELECT pg_catalog.setval('public.auth_permission_id_seq', 128, true);
SELECT pg_catalog.setval('public.auth_user_groups_id_seq', 2, true);
SELECT pg_catalog.setval('public.auth_user_id_seq', 2, true);
SELECT pg_catalog.setval('public.auth_user_user_permissions_id_seq', 1, true);
SELECT pg_catalog.setval('public.axes_accessattempt_id_seq', 2, true);
SELECT pg_catalog.setval('public.axes_accessfailurelog_id_seq', 1, false);
SELECT pg_catalog.setval('public.axes_accesslog_id_seq', 1, false);
SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, true);
SELECT pg_catalog.setval('public.django_content_type_id_seq', 35, true);
SELECT pg_catalog.setval('public.django_migrations_id_seq', 70, true);
SELECT pg_catalog.setval('public.procrastinate_events_id_seq', 111, true);
SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 56, true);
SELECT pg_catalog.setval('public.procrastinate_periodic_defers_id_seq', 1, false);
SELECT pg_catalog.setval('public.procrastinate_workers_id_seq', 1, true);
SELECT pg_catalog.setval('public.routesapp_agent_id_seq', 14, true);
SELECT pg_catalog.setval('public.routesapp_apikey_id_seq', 4, true);
SELECT pg_catalog.setval('public.routesapp_change_id_seq', 2, true);
SELECT pg_catalog.setval('public.routesapp_checkpoint_id_seq', 7, true);
SELECT pg_catalog.setval('public.routesapp_delivery_id_seq', 1, true);
SELECT pg_catalog.setval('public.routesapp_event_seq_seq', 96, true);
SELECT pg_catalog.setval('public.routesapp_journalentry_id_seq', 430, true);
SELECT pg_catalog.setval('public.routesapp_route_id_seq', 5, true);
SELECT pg_catalog.setval('public.routesapp_source_id_seq', 2, true);
ALTER TABLE ONLY public.routesapp_approval
    ADD CONSTRAINT approval_once UNIQUE (execution_id, key);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_permission_id_0cd325b0_uniq UNIQUE (group_id, permission_id);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_codename_01ab375a_uniq UNIQUE (content_type_id, codename);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_user_id_group_id_94350c0c_uniq UNIQUE (user_id, group_id);
ALTER TABLE ONLY public.auth_user
    ADD CONSTRAINT auth_user_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_user_id_permission_id_14a6b632_uniq UNIQUE (user_id, permission_id);
ALTER TABLE ONLY public.auth_user
    ADD CONSTRAINT auth_user_username_key UNIQUE (username);
ALTER TABLE ONLY public.axes_accessattempt
    ADD CONSTRAINT axes_accessattempt_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.axes_accessattempt
    ADD CONSTRAINT axes_accessattempt_username_ip_address_user_agent_8ea22282_uniq UNIQUE (username, ip_address, user_agent);
ALTER TABLE ONLY public.axes_accessattemptexpiration
    ADD CONSTRAINT axes_accessattemptexpiration_pkey PRIMARY KEY (access_attempt_id);
ALTER TABLE ONLY public.axes_accessfailurelog
    ADD CONSTRAINT axes_accessfailurelog_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.axes_accesslog
    ADD CONSTRAINT axes_accesslog_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_checkpoint
    ADD CONSTRAINT checkpoint_once UNIQUE (execution_id, turn);
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_app_label_model_76bd3d3b_uniq UNIQUE (app_label, model);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_migrations
    ADD CONSTRAINT django_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_session
    ADD CONSTRAINT django_session_pkey PRIMARY KEY (session_key);
ALTER TABLE ONLY public.routesapp_journalentry
    ADD CONSTRAINT journal_once UNIQUE (execution_id, key);
ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);
ALTER TABLE ONLY public.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_reply
    ADD CONSTRAINT reply_once UNIQUE (execution_id, key);
ALTER TABLE ONLY public.routesapp_agent
    ADD CONSTRAINT routesapp_agent_name_key UNIQUE (name);
ALTER TABLE ONLY public.routesapp_agent
    ADD CONSTRAINT routesapp_agent_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_agentstate
    ADD CONSTRAINT routesapp_agentstate_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.routesapp_alarm
    ADD CONSTRAINT routesapp_alarm_pkey PRIMARY KEY (source);
ALTER TABLE ONLY public.routesapp_apikey
    ADD CONSTRAINT routesapp_apikey_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.routesapp_apikey
    ADD CONSTRAINT routesapp_apikey_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_approval
    ADD CONSTRAINT routesapp_approval_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_change
    ADD CONSTRAINT routesapp_change_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_checkpoint
    ADD CONSTRAINT routesapp_checkpoint_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_conversation
    ADD CONSTRAINT routesapp_conversation_pkey PRIMARY KEY (agent, subject);
ALTER TABLE ONLY public.routesapp_delivery
    ADD CONSTRAINT routesapp_delivery_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_droptally
    ADD CONSTRAINT routesapp_droptally_pkey PRIMARY KEY (reason, agent);
ALTER TABLE ONLY public.routesapp_event
    ADD CONSTRAINT routesapp_event_id_key UNIQUE (id);
ALTER TABLE ONLY public.routesapp_event
    ADD CONSTRAINT routesapp_event_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.routesapp_execution
    ADD CONSTRAINT routesapp_execution_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_journalentry
    ADD CONSTRAINT routesapp_journalentry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_lastgood
    ADD CONSTRAINT routesapp_lastgood_pkey PRIMARY KEY (noun);
ALTER TABLE ONLY public.routesapp_mark
    ADD CONSTRAINT routesapp_mark_pkey PRIMARY KEY (key, cause);
ALTER TABLE ONLY public.routesapp_member
    ADD CONSTRAINT routesapp_member_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.routesapp_reply
    ADD CONSTRAINT routesapp_reply_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_route
    ADD CONSTRAINT routesapp_route_name_key UNIQUE (name);
ALTER TABLE ONLY public.routesapp_route
    ADD CONSTRAINT routesapp_route_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_source
    ADD CONSTRAINT routesapp_source_name_key UNIQUE (name);
ALTER TABLE ONLY public.routesapp_source
    ADD CONSTRAINT routesapp_source_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.routesapp_spend
    ADD CONSTRAINT routesapp_spend_pkey PRIMARY KEY (day, route);
ALTER TABLE ONLY public.routesapp_usage
    ADD CONSTRAINT routesapp_usage_pkey PRIMARY KEY (agent, second);
CREATE UNIQUE INDEX apikey_name ON public.routesapp_apikey USING btree (name) WHERE (revoked_at IS NULL);
CREATE INDEX approval_state ON public.routesapp_approval USING btree (state, expires_at);
CREATE INDEX auth_group_name_a6ea08ec_like ON public.auth_group USING btree (name varchar_pattern_ops);
CREATE INDEX auth_group_permissions_group_id_b120cbf9 ON public.auth_group_permissions USING btree (group_id);
CREATE INDEX auth_group_permissions_permission_id_84c5c92e ON public.auth_group_permissions USING btree (permission_id);
CREATE INDEX auth_permission_content_type_id_2f476e4b ON public.auth_permission USING btree (content_type_id);
CREATE INDEX auth_user_groups_group_id_97559544 ON public.auth_user_groups USING btree (group_id);
CREATE INDEX auth_user_groups_user_id_6a12ed8b ON public.auth_user_groups USING btree (user_id);
CREATE INDEX auth_user_user_permissions_permission_id_1fbb5f2c ON public.auth_user_user_permissions USING btree (permission_id);
CREATE INDEX auth_user_user_permissions_user_id_a95ead1b ON public.auth_user_user_permissions USING btree (user_id);
CREATE INDEX auth_user_username_6821ab7c_like ON public.auth_user USING btree (username varchar_pattern_ops);
CREATE INDEX axes_accessattempt_ip_address_10922d9c ON public.axes_accessattempt USING btree (ip_address);
CREATE INDEX axes_accessattempt_user_agent_ad89678b ON public.axes_accessattempt USING btree (user_agent);
CREATE INDEX axes_accessattempt_user_agent_ad89678b_like ON public.axes_accessattempt USING btree (user_agent varchar_pattern_ops);
CREATE INDEX axes_accessattempt_username_3f2d4ca0 ON public.axes_accessattempt USING btree (username);
CREATE INDEX axes_accessattempt_username_3f2d4ca0_like ON public.axes_accessattempt USING btree (username varchar_pattern_ops);
CREATE INDEX axes_accessfailurelog_ip_address_2e9f5a7f ON public.axes_accessfailurelog USING btree (ip_address);
CREATE INDEX axes_accessfailurelog_user_agent_ea145dda ON public.axes_accessfailurelog USING btree (user_agent);
CREATE INDEX axes_accessfailurelog_user_agent_ea145dda_like ON public.axes_accessfailurelog USING btree (user_agent varchar_pattern_ops);
CREATE INDEX axes_accessfailurelog_username_a8b7e8a4 ON public.axes_accessfailurelog USING btree (username);
CREATE INDEX axes_accessfailurelog_username_a8b7e8a4_like ON public.axes_accessfailurelog USING btree (username varchar_pattern_ops);
CREATE INDEX axes_accesslog_ip_address_86b417e5 ON public.axes_accesslog USING btree (ip_address);
CREATE INDEX axes_accesslog_user_agent_0e659004 ON public.axes_accesslog USING btree (user_agent);
CREATE INDEX axes_accesslog_user_agent_0e659004_like ON public.axes_accesslog USING btree (user_agent varchar_pattern_ops);
CREATE INDEX axes_accesslog_username_df93064b ON public.axes_accesslog USING btree (username);
CREATE INDEX axes_accesslog_username_df93064b_like ON public.axes_accesslog USING btree (username varchar_pattern_ops);
CREATE INDEX change_name ON public.routesapp_change USING btree (name, id);
CREATE INDEX delivery_source ON public.routesapp_delivery USING btree (source, outcome);
CREATE INDEX django_admin_log_content_type_id_c4bce8eb ON public.django_admin_log USING btree (content_type_id);
CREATE INDEX django_admin_log_user_id_c564eba6 ON public.django_admin_log USING btree (user_id);
CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);
CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);
CREATE INDEX event_correlation ON public.routesapp_event USING btree (correlation_id);
CREATE UNIQUE INDEX event_once ON public.routesapp_event USING btree (dedup_key) WHERE (dedup_key IS NOT NULL);
CREATE INDEX event_topic ON public.routesapp_event USING btree (topic, received_at);
CREATE INDEX event_unrouted ON public.routesapp_event USING btree (seq) WHERE (routed_with IS NULL);
CREATE INDEX execution_agent ON public.routesapp_execution USING btree (agent, id);
CREATE INDEX execution_correlation ON public.routesapp_execution USING btree (correlation_id);
CREATE INDEX execution_event ON public.routesapp_execution USING btree (event_id);
CREATE INDEX execution_open ON public.routesapp_execution USING btree (status, agent, run_at, id) WHERE (finished_at IS NULL);
CREATE INDEX execution_reason ON public.routesapp_execution USING btree (reason, id) WHERE (reason IS NOT NULL);
CREATE INDEX execution_retry ON public.routesapp_execution USING btree (retry_of) WHERE (retry_of IS NOT NULL);
CREATE INDEX execution_route ON public.routesapp_execution USING btree (route, id);
CREATE INDEX execution_status ON public.routesapp_execution USING btree (status, id);
CREATE INDEX execution_thread ON public.routesapp_execution USING btree (agent, subject, id) WHERE ((finished_at IS NULL) AND (subject IS NOT NULL));
CREATE INDEX execution_unannounced ON public.routesapp_execution USING btree (id) WHERE unannounced;
CREATE INDEX execution_unscreened ON public.routesapp_execution USING btree (id) WHERE ((finished_at IS NULL) AND (run_at IS NULL));
CREATE INDEX idx_procrastinate_jobs_worker_not_null ON public.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::public.procrastinate_job_status));
CREATE INDEX idx_procrastinate_workers_last_heartbeat ON public.procrastinate_workers USING btree (last_heartbeat);
CREATE INDEX procrastinate_events_job_id_fkey_v1 ON public.procrastinate_events USING btree (job_id);
CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON public.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::public.procrastinate_job_status, 'doing'::public.procrastinate_job_status]));
CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON public.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_priority_idx_v1 ON public.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON public.procrastinate_jobs USING btree (queue_name);
CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON public.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::public.procrastinate_job_status);
CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON public.procrastinate_periodic_defers USING btree (job_id);
CREATE INDEX reply_due ON public.routesapp_reply USING btree (source, run_at, id) WHERE (finished_at IS NULL);
CREATE INDEX reply_order ON public.routesapp_reply USING btree (source, "to", id) WHERE (finished_at IS NULL);
CREATE INDEX reply_state ON public.routesapp_reply USING btree (state, id);
CREATE INDEX routesapp_agent_file_0afcab1b ON public.routesapp_agent USING btree (file);
CREATE INDEX routesapp_agent_file_0afcab1b_like ON public.routesapp_agent USING btree (file text_pattern_ops);
CREATE INDEX routesapp_agent_name_20ad1cf9_like ON public.routesapp_agent USING btree (name varchar_pattern_ops);
CREATE INDEX routesapp_agentstate_name_a1694d16_like ON public.routesapp_agentstate USING btree (name text_pattern_ops);
CREATE INDEX routesapp_alarm_source_c0c315d6_like ON public.routesapp_alarm USING btree (source text_pattern_ops);
CREATE INDEX routesapp_apikey_digest_02aecff2_like ON public.routesapp_apikey USING btree (digest varchar_pattern_ops);
CREATE INDEX routesapp_approval_id_115358d5_like ON public.routesapp_approval USING btree (id text_pattern_ops);
CREATE INDEX routesapp_event_id_d31ebc5e_like ON public.routesapp_event USING btree (id text_pattern_ops);
CREATE INDEX routesapp_execution_id_245b8c60_like ON public.routesapp_execution USING btree (id text_pattern_ops);
CREATE INDEX routesapp_lastgood_noun_6f2ceb60_like ON public.routesapp_lastgood USING btree (noun text_pattern_ops);
CREATE INDEX routesapp_mark_at_bb1f829e ON public.routesapp_mark USING btree (at);
CREATE INDEX routesapp_member_name_ff92aa74_like ON public.routesapp_member USING btree (name text_pattern_ops);
CREATE INDEX routesapp_reply_id_b0748a29_like ON public.routesapp_reply USING btree (id text_pattern_ops);
CREATE INDEX routesapp_route_file_691b43bc ON public.routesapp_route USING btree (file);
CREATE INDEX routesapp_route_file_691b43bc_like ON public.routesapp_route USING btree (file text_pattern_ops);
CREATE INDEX routesapp_route_name_cc1c2731_like ON public.routesapp_route USING btree (name varchar_pattern_ops);
CREATE INDEX routesapp_source_file_dc7f742d ON public.routesapp_source USING btree (file);
CREATE INDEX routesapp_source_file_dc7f742d_like ON public.routesapp_source USING btree (file text_pattern_ops);
CREATE INDEX routesapp_source_name_a422bd90_like ON public.routesapp_source USING btree (name varchar_pattern_ops);
CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_notify_queue_abort_job_v1();
CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_notify_queue_job_inserted_v1();
CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1();
CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_unlink_periodic_defers_v1();
CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON public.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1();
CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1();
CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_update_v1();
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_group_id_97559544_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_user_id_6a12ed8b_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permi_permission_id_1fbb5f2c_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_user_id_a95ead1b_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.axes_accessattemptexpiration
    ADD CONSTRAINT axes_accessattemptex_access_attempt_id_6b73a47a_fk_axes_acce FOREIGN KEY (access_attempt_id) REFERENCES public.axes_accessattempt(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_content_type_id_c4bce8eb_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_user_id_c564eba6_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.procrastinate_workers(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id);
ALTER TABLE ONLY public.routesapp_approval
    ADD CONSTRAINT routesapp_approval_execution_id_2186f9d4_fk_routesapp FOREIGN KEY (execution_id) REFERENCES public.routesapp_execution(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.routesapp_checkpoint
    ADD CONSTRAINT routesapp_checkpoint_execution_id_d14857cb_fk_routesapp FOREIGN KEY (execution_id) REFERENCES public.routesapp_execution(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.routesapp_journalentry
    ADD CONSTRAINT routesapp_journalent_execution_id_1f4bb255_fk_routesapp FOREIGN KEY (execution_id) REFERENCES public.routesapp_execution(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.routesapp_reply
    ADD CONSTRAINT routesapp_reply_execution_id_f797675d_fk_routesapp_execution_id FOREIGN KEY (execution_id) REFERENCES public.routesapp_execution(id) DEFERRABLE INITIALLY DEFERRED;
